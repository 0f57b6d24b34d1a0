export const options = `
create table volatilities (id uuid primary key default gen_random_uuid(), pair text not null, percents jsonb not null, changed_by text not null, changed_at timestamptz not null);
call per_tenant('volatilities', 'select, insert, update');
create unique index on volatilities (tenant_id, pair);

create table option_quotations (
  id uuid primary key,
  company_id uuid not null,
  reference_no text not null unique,
  status text not null,
  client_name text not null,
  terms jsonb not null,
  expiries jsonb not null,
  quote jsonb,
  comment text,
  attachments jsonb not null,
  timeline jsonb not null,
  created_at timestamptz not null
);
call per_tenant('option_quotations', 'select, insert, update');
create index on option_quotations (tenant_id) where status = 'quoted';

create table options (
  id uuid primary key,
  company_id uuid not null references companies,
  quotation_id uuid not null references option_quotations,
  reference_no text not null unique,
  status text not null,
  pair text not null,
  terms jsonb not null,
  expiry_date date not null,
  delivery_date date not null,
  cut_at timestamptz not null,
  window_opens_at timestamptz,
  watching boolean not null,
  touch jsonb,
  fixing jsonb,
  proposal jsonb,
  margin_currency text not null,
  margin_minor bigint not null check (margin_minor >= 0),
  cost_minor bigint,
  conversion_id uuid references conversions,
  timeline jsonb not null,
  created_at timestamptz not null
);
call per_tenant('options', 'select, insert, update');
create index on options (quotation_id);
create index on options (company_id) where status in ('live', 'knockedIn');

alter table conversions add option_id uuid references options;
create unique index on conversions (option_id) where parent_id is null;

-- The holding that has a live option's value and delta for the house, and what the client would pay if it expired now.
create table option_marks (
  option_id uuid primary key references options,
  pair text not null,
  value_date date not null,
  base_minor bigint not null,
  counter_minor bigint not null,
  delta_minor bigint not null,
  due_minor bigint not null,
  spot numeric not null,
  marked_at timestamptz not null
);
call per_tenant('option_marks', 'select, insert, update, delete');

create view book with (security_invoker) as
  select seq, company_id, pair, value_date, base_minor, counter_minor, base_spread_minor, counter_spread_minor, 0::bigint as delta_minor from trades
  union all
  select null, null, pair, value_date, base_minor, counter_minor, 0, 0, delta_minor from option_marks;
grant select on book to crossrate_app;
`;
