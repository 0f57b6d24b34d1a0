export const orders = `
alter table limits
  add max_unrealised_loss bigint,
  add tenor_days integer,
  add initial_margin_percent numeric;
alter table limit_usage add hidden boolean not null default false;

alter table orders
  add expiry jsonb,
  add expires_at timestamptz,
  add priority integer,
  add amendment jsonb,
  add provider text,
  add trigger_overridden boolean not null default false,
  add internal_note text,
  add invisible boolean not null default false;
create index on orders (expires_at) where status in ('pendingApproval', 'open');

create table rate_alerts (
  id uuid primary key,
  company_id uuid not null references companies,
  reference_no text not null unique,
  status text not null,
  pair text not null,
  direction text not null,
  rate numeric not null,
  created_by_id uuid not null,
  created_by text not null,
  timeline jsonb not null,
  created_at timestamptz not null
);
call per_tenant('rate_alerts', 'select, insert, update');
create index on rate_alerts (company_id, seq);
`;
