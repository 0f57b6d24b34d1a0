export const dealing = `
create table quotes (
  id uuid primary key,
  company_id uuid not null references companies,
  pair text not null,
  fixed_side text not null,
  sell_currency text not null,
  sell_minor bigint not null check (sell_minor > 0),
  buy_currency text not null,
  buy_minor bigint not null check (buy_minor > 0),
  rate numeric not null,
  cost_rate numeric not null,
  margin_percent numeric not null,
  requested_date date,
  created_at timestamptz not null,
  expires_at timestamptz not null,
  booked boolean not null
);
call per_tenant('quotes', 'select, insert, update');

-- The market is the same for every tenant.
create table candles (
  pair text not null,
  interval text not null,
  start_ms bigint not null,
  open float8 not null,
  high float8 not null,
  low float8 not null,
  close float8 not null,
  primary key (pair, interval, start_ms)
);
grant select on candles to crossrate_app;

-- Amounts are AUD cents. The holder is a company or one of its users.
create table limits (
  holder_id uuid not null,
  set_by text not null,
  company_id uuid not null references companies,
  single_conversion bigint,
  single_payment bigint,
  daily_total bigint,
  hedging bigint,
  primary key (holder_id, set_by)
);
call per_tenant('limits', 'select, insert, update');

create table limit_usage (
  subject_id uuid primary key,
  company_id uuid not null references companies,
  user_id uuid,
  kind text not null,
  day date not null,
  aud_minor bigint not null,
  unsettled boolean not null
);
call per_tenant('limit_usage', 'select, insert, update, delete');
create index on limit_usage (user_id, day);
create index on limit_usage (company_id) where unsettled;

create table approvals (
  id uuid primary key,
  company_id uuid not null references companies,
  kind text not null,
  subject_id uuid not null,
  reference_no text not null,
  subject text not null,
  currency text not null,
  minor bigint not null,
  limit_kind text not null,
  limit_minor bigint not null,
  status text not null,
  requested_by_id uuid not null,
  requested_by text not null,
  decided_by text,
  created_at timestamptz not null
);
call per_tenant('approvals', 'select, insert, update');
create unique index on approvals (subject_id) where status = 'pending';
create index on approvals (tenant_id, seq);
create index on approvals (company_id, seq);

create table orders (
  id uuid primary key,
  company_id uuid not null references companies,
  reference_no text not null unique,
  status text not null,
  pair text not null,
  fixed_side text not null,
  sell_currency text not null,
  sell_minor bigint not null check (sell_minor > 0),
  buy_currency text not null,
  buy_minor bigint not null check (buy_minor > 0),
  rate numeric not null,
  trigger_rate numeric not null,
  margin_percent numeric not null,
  trigger_tick jsonb,
  cancel_requested boolean not null,
  conversion_id uuid,
  comment text,
  created_by_id uuid not null,
  created_by text not null,
  timeline jsonb not null,
  created_at timestamptz not null
);
call per_tenant('orders', 'select, insert, update');
create index on orders (tenant_id, seq);
create index on orders (company_id, seq);
create index on orders (tenant_id, status, seq);

create table conversions (
  id uuid primary key,
  company_id uuid not null references companies,
  reference_no text not null unique,
  status text not null,
  pair text not null,
  fixed_side text not null,
  sell_currency text not null,
  sell_minor bigint not null check (sell_minor > 0),
  buy_currency text not null,
  buy_minor bigint not null check (buy_minor > 0),
  rate numeric not null,
  cost_rate numeric not null,
  trade_date date not null,
  settlement_date date not null,
  settles_when_funded boolean not null,
  settlement_type text not null,
  funded boolean not null,
  order_id uuid unique references orders,
  comment text,
  created_by_id uuid not null,
  created_by text not null,
  timeline jsonb not null,
  created_at timestamptz not null
);
call per_tenant('conversions', 'select, insert, update');
create index on conversions (tenant_id, seq);
create index on conversions (company_id, seq);
create index on conversions (tenant_id, status, seq);

-- The house's side of each deal, at cost.
create table trades (
  deal_id uuid primary key,
  pair text not null,
  value_date date not null,
  base_minor bigint not null,
  counter_minor bigint not null,
  base_spread_minor bigint not null,
  counter_spread_minor bigint not null,
  created_at timestamptz not null
);
call per_tenant('trades', 'select, insert');
create index on trades (tenant_id, pair);
`;
