export const treasury = `
-- An amended deal has several trades, and a cover has no company. A batch is the trades of one command.
alter table trades drop constraint trades_pkey, add primary key (seq), add company_id uuid, add batch_id uuid not null;
create index on trades (batch_id);

create table providers (id uuid primary key, name text not null);
call per_tenant('providers', 'select, insert');
create unique index on providers (tenant_id, lower(name));

create table covers (
  id uuid primary key,
  reference_no text not null unique,
  status text not null,
  origin text not null,
  provider_name text not null,
  deal_id uuid,
  batch_id uuid,
  pair text not null,
  value_date date not null,
  ordered_minor bigint not null check (ordered_minor <> 0),
  base_minor bigint not null check (abs(base_minor) <= abs(ordered_minor)),
  counter_minor bigint not null,
  rate text,
  reason text,
  settled boolean not null,
  created_by text,
  created_at timestamptz not null
);
call per_tenant('covers', 'select, insert, update');
create index on covers (tenant_id, seq);
create index on covers (tenant_id) where status in ('sending', 'unanswered');
create index on covers (tenant_id, value_date) where not settled and base_minor <> 0;
create unique index on covers (batch_id, pair);

create table cover_modes (company_id uuid primary key references companies, mode text not null);
call per_tenant('cover_modes', 'select, insert, update');

create table position_limits (
  id uuid primary key,
  currency text not null,
  limit_currency text not null,
  limit_minor bigint not null check (limit_minor > 0),
  breached boolean not null
);
call per_tenant('position_limits', 'select, insert, update, delete');
create unique index on position_limits (tenant_id, currency);

create table profit_marks (at timestamptz not null, trading_minor bigint not null, sales_minor bigint not null);
call per_tenant('profit_marks', 'select, insert');
alter table profit_marks add primary key (tenant_id, at);

alter table companies add stopped_for text;

create table margin_calls (
  id uuid primary key,
  company_id uuid not null references companies,
  reference_no text not null unique,
  status text not null,
  currency text not null,
  called_minor bigint not null ,
  paid_minor bigint not null check (paid_minor between 0 and called_minor),
  due_at timestamptz not null,
  timeline jsonb not null,
  created_at timestamptz not null
);
call per_tenant('margin_calls', 'select, insert, update');
create index on margin_calls (tenant_id, seq);
create unique index on margin_calls (company_id) where status in ('open', 'met');
`;
