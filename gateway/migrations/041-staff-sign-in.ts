export const staffSignIn = `
alter table sessions add by_single_sign_on boolean not null default false;

-- Who an employee is at the tenant's identity provider.
create table single_sign_on_links (user_id uuid primary key references users, issuer text not null, subject text not null);
call per_tenant('single_sign_on_links', 'select, insert, update, delete');
create unique index on single_sign_on_links (tenant_id, issuer, subject);

-- A password or a mailbox alone opened these.
update sessions set revoked_at = refreshed_at
from users join tenants on tenants.id = users.tenant_id
where users.id = sessions.user_id and sessions.revoked_at is null and users.category = 'internal' and not tenants.simulated
  and not exists (select from second_factors where user_id = coalesce(users.home_user_id, users.id) and factor <> 'email');

create table staff_changes (
  id uuid primary key,
  request jsonb not null,
  effect jsonb not null,
  status text not null,
  proposed_by_id uuid not null references users,
  proposed_by text not null,
  decided_by text,
  decided_at timestamptz,
  note text,
  created_at timestamptz not null
);
call per_tenant('staff_changes', 'select, insert, update');
create index on staff_changes (tenant_id, status, seq);
`;
