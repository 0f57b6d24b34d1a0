export const ledger = `
-- Journals and transfers can be added to but never changed. A correction is a reversal.
create table journals (id uuid primary key, cause text not null, posted_at timestamptz not null);
call per_tenant('journals', 'select, insert');
create unique index on journals (tenant_id, cause);

-- An account is a kind with a company, or with none for the house's own.
create table transfers (
  journal_id uuid not null references journals,
  debit_kind text not null,
  debit_company_id uuid,
  credit_kind text not null,
  credit_company_id uuid,
  currency text not null,
  minor bigint not null check (minor > 0),
  posted_at timestamptz not null
);
call per_tenant('transfers', 'select, insert');
alter table transfers add primary key (seq);
create index on transfers (journal_id);
create index on transfers (tenant_id, posted_at);

create view postings with (security_invoker) as
  select tenant_id, journal_id, debit_kind as kind, debit_company_id as company_id, currency, -minor as minor, posted_at from transfers
  union all
  select tenant_id, journal_id, credit_kind, credit_company_id, currency, minor, posted_at from transfers;
grant select on postings to crossrate_app;

create table balances (
  id uuid primary key default gen_random_uuid(),
  company_id uuid not null references companies,
  currency text not null,
  available bigint not null default 0 check (available >= 0),
  reserved bigint not null default 0 check (reserved >= 0),
  frozen bigint not null default 0 check (frozen >= 0),
  unique (company_id, currency)
);
call per_tenant('balances', 'select, insert, update');

create table house_checkpoints (as_of timestamptz not null, kind text not null, currency text not null, minor numeric not null);
call per_tenant('house_checkpoints', 'select, insert');
alter table house_checkpoints add primary key (tenant_id, as_of, kind, currency);

create table funding_requests (
  id uuid primary key,
  company_id uuid not null references companies,
  owner_kind text not null,
  owner_id uuid not null,
  currency text not null,
  minor bigint not null check (minor > 0),
  status text not null,
  priority integer,
  due_date date not null,
  source_id uuid,
  created_at timestamptz not null
);
call per_tenant('funding_requests', 'select, insert, update');
create unique index on funding_requests (owner_id) where status in ('open', 'reserved', 'frozen');
create index on funding_requests (company_id, currency) where status = 'open';
create index on funding_requests (source_id) where source_id is not null;
`;
