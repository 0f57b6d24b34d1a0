export const confirmedMargins = `
-- A missing margin now stops dealing. A tenant that already deals keeps its prices, as a default of 0% that it can see.
insert into margins (tenant_id, holder_id, schedule, proposal, version)
select id, '00000000-0000-0000-0000-000000000000', '{"default": "0"}', 'null', 1 from tenants
where exists (select from conversions where tenant_id = tenants.id) or exists (select from orders where tenant_id = tenants.id)
on conflict (tenant_id, holder_id) do update set schedule = '{"default": "0"}' || margins.schedule, version = margins.version + 1
where not margins.schedule ? 'default';

-- An old key keeps its place, and loses only its reply.
create index on idempotency_keys (tenant_id, created_at) where reply is not null;
`;
