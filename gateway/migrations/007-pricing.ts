export const pricing = `
-- A tenant's differences from the shipped settlement calendars.
create table calendar_changes (
  id uuid primary key default gen_random_uuid(),
  currency text not null,
  date date not null,
  closed boolean not null,
  name text not null,
  changed_by text not null
);
call per_tenant('calendar_changes', 'select, insert, update, delete');
create unique index on calendar_changes (tenant_id, currency, date);

create table rate_curves (
  id uuid primary key default gen_random_uuid(),
  currency text not null,
  percents jsonb not null,
  changed_by text not null,
  changed_at timestamptz not null
);
call per_tenant('rate_curves', 'select, insert, update');
create unique index on rate_curves (tenant_id, currency);

-- The holder is a company, or the nil id for the tenant's own margins.
create table margins (holder_id uuid not null, schedule jsonb not null, proposal jsonb, version integer not null);
call per_tenant('margins', 'select, insert, update');
alter table margins add primary key (tenant_id, holder_id);

-- With neither a pair nor a company, all dealing is halted.
create table halts (
  id uuid primary key,
  pair text,
  company_id uuid references companies,
  reason text not null,
  halted_by text not null,
  created_at timestamptz not null,
  lifted_by text,
  lifted_at timestamptz
);
call per_tenant('halts', 'select, insert, update');
create index on halts (tenant_id) where lifted_at is null;

alter table quotes add type text not null, add start_date date, add spot_date date not null;
`;
