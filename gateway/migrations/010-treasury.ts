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
  batch_id uuid unique,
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
`;
