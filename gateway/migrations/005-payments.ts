export const payments = `
create table collection_accounts (currency text not null, details jsonb not null);
call per_tenant('collection_accounts', 'select, insert, update');
alter table collection_accounts add primary key (tenant_id, currency);

create table deposits (
  id uuid primary key,
  company_id uuid not null references companies,
  reference_no text not null unique,
  status text not null,
  currency text not null,
  minor bigint not null check (minor > 0),
  bank_reference text,
  payer_name text,
  attachments jsonb not null,
  timeline jsonb not null,
  created_at timestamptz not null
);
call per_tenant('deposits', 'select, insert, update');
create index on deposits (tenant_id, seq);
create index on deposits (company_id, seq);
create index on deposits (tenant_id, status, seq);

-- Every credit that the bank has reported. One with no deposit is in suspense.
create table bank_credits (
  id uuid primary key,
  bank_reference text not null,
  currency text not null,
  minor bigint not null check (minor > 0),
  payer_name text not null,
  payment_reference text not null,
  deposit_id uuid unique references deposits,
  created_at timestamptz not null
);
call per_tenant('bank_credits', 'select, insert');
create unique index on bank_credits (tenant_id, bank_reference);

create table beneficiaries (
  id uuid primary key,
  company_id uuid not null references companies,
  type text not null,
  name text not null,
  nickname text,
  country_code text not null,
  currency text not null,
  address text not null,
  bank_name text not null,
  bank_code text not null,
  account_number text not null,
  created_at timestamptz not null
);
call per_tenant('beneficiaries', 'select, insert, update');
create index on beneficiaries (company_id, seq);

create table payments (
  id uuid primary key,
  company_id uuid not null references companies,
  reference_no text not null unique,
  status text not null,
  currency text not null,
  minor bigint not null check (minor > 0),
  fee_minor bigint not null check (fee_minor >= 0),
  returned_minor bigint,
  beneficiary_id uuid not null references beneficiaries,
  payee jsonb not null,
  sources jsonb not null,
  reason text not null,
  reference text,
  invoice_number text,
  cancel_requested boolean not null,
  authorisers_needed integer not null,
  bank_reference text unique,
  created_by_id uuid not null,
  created_by text not null,
  timeline jsonb not null,
  created_at timestamptz not null
);
call per_tenant('payments', 'select, insert, update');
create index on payments (tenant_id, seq);
create index on payments (company_id, seq);
create index on payments (tenant_id, status, seq);
create index on payments using gin (sources jsonb_path_ops);
`;
