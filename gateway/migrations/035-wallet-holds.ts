export const walletHolds = `
-- Money in a wallet that came from a payer under a ticket. What is wanted and not yet held is reserved for something else.
create table wallet_holds (
  id uuid primary key default gen_random_uuid(),
  company_id uuid not null references companies,
  owner_id uuid not null,
  currency text not null,
  wanted_minor bigint not null,
  held_minor bigint not null check (held_minor between 0 and wanted_minor),
  gone_minor bigint not null default 0,
  status text not null,
  -- The wallet entry up to which the money has been followed.
  followed_to bigint not null
);
call per_tenant('wallet_holds', 'select, insert, update');
create index on wallet_holds (owner_id);
create index on wallet_holds (company_id) where status <> 'released' and held_minor < wanted_minor;
create index on deposits (tenant_id, currency, arrived_minor) where bank_reference is null;

-- Nothing leaves while a hold is short, and the gateway fills these as it starts.
insert into wallet_holds (tenant_id, company_id, owner_id, currency, wanted_minor, held_minor, status, followed_to)
select distinct on (d.id) d.tenant_id, d.company_id, d.id, d.currency, d.minor - d.refunded_minor, 0,
  case a.status when 'frozen' then 'frozen' else 'reserved' end, e.seq
from alerts a
join deposits d on d.id = a.subject_id and d.status in ('completed', 'returnInitiated')
join wallet_entries e on (e.company_id, e.currency) = (d.company_id, d.currency) and e.cause = 'deposit:' || d.id || ':credited'
where a.queue = 'realTime' and a.status in ('open', 'frozen')
order by d.id, a.seq desc;
`;
