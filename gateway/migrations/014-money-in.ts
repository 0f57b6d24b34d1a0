const tracked = `
  id uuid primary key,
  reference_no text not null unique,
  status text not null,
  timeline jsonb not null,
  created_at timestamptz not null`;

const bankAccounts = `
alter table collection_accounts add id uuid not null default gen_random_uuid();

create table funding_accounts (${tracked},
  company_id uuid not null references companies,
  country_code text not null,
  currency text not null,
  bank_name text not null,
  account_name text not null,
  bank_code text not null,
  account_number text not null,
  is_default boolean not null,
  -- The text of the direct debit terms that the client accepted. Without it there is no mandate.
  accepted_terms text,
  cop_status text not null,
  early_release_minor bigint not null check (early_release_minor >= 0),
  consecutive_dishonours integer not null,
  attachments jsonb not null
);
call per_tenant('funding_accounts', 'select, insert, update');
create index on funding_accounts (company_id, seq);

create table whitelisted_payers (
  id uuid primary key,
  company_id uuid not null references companies,
  account_name text not null,
  bank_code text not null,
  account_number text not null,
  note text not null,
  added_by text not null,
  created_at timestamptz not null
);
call per_tenant('whitelisted_payers', 'select, insert, update, delete');
create index on whitelisted_payers (company_id);

create table virtual_accounts (${tracked},
  company_id uuid not null references companies,
  customer_id uuid,
  holder_name text not null,
  kind text not null,
  currency text,
  bank_name text,
  account_number text,
  routing_number text not null,
  swift_code text not null,
  pay_id text
);
call per_tenant('virtual_accounts', 'select, insert, update');
create index on virtual_accounts (company_id, seq);
-- A closed account keeps its number and PayID, so that late money for it reaches nobody else.
create unique index virtual_account_numbers on virtual_accounts (tenant_id, account_number);
create unique index virtual_account_pay_ids on virtual_accounts (tenant_id, pay_id);

create table msb_trust (company_id uuid primary key references companies, trusted boolean not null);
call per_tenant('msb_trust', 'select, insert, update');
`;

const deposits = `
create table debit_files (
  id uuid primary key,
  reference_no text not null unique,
  processing_date date not null,
  debits integer not null,
  total_minor bigint not null,
  content text not null,
  bank_reference text,
  created_by text not null,
  created_at timestamptz not null
);
call per_tenant('debit_files', 'select, insert, update (bank_reference)');

alter table deposits
  add method text not null,
  add announced_minor bigint,
  add adjusted_minor bigint not null,
  add refunded_minor bigint not null check (refunded_minor between 0 and minor),
  add is_visible boolean not null,
  add review text,
  add arrived_minor bigint,
  add payer_account jsonb,
  add virtual_account_id uuid references virtual_accounts,
  add value_date date,
  add reason text,
  add funding_account_id uuid references funding_accounts,
  add purpose_id uuid,
  add debit_file_id uuid references debit_files,
  add clears_on date,
  add remind_on date;
create index on deposits (tenant_id) where review in ('waiting', 'held', 'frozen');
create index on deposits (clears_on) where clears_on is not null;
create index on deposits (purpose_id) where purpose_id is not null;

-- The company of a line, and of its return from suspense, is the nil id, which stands for the house.
alter table bank_credits
  add company_id uuid not null,
  add reference_no text not null unique,
  add status text not null,
  add payer_account jsonb,
  add credited_to text,
  add client_id uuid references companies,
  add timeline jsonb not null,
  drop constraint bank_credits_deposit_id_key;
grant update on bank_credits to crossrate_app;
create unique index on bank_credits (deposit_id) where status in ('matched', 'allocated');
create index on bank_credits (tenant_id, seq) where status <> 'matched';

create table refunds (${tracked},
  company_id uuid not null,
  kind text not null,
  source_id uuid not null,
  source_reference_no text not null,
  currency text not null,
  minor bigint not null check (minor > 0),
  payer_name text not null,
  payer_account jsonb,
  reason text not null,
  by_bank boolean not null
);
call per_tenant('refunds', 'select, insert, update');
create index on refunds (tenant_id, seq);
create unique index on refunds (source_id) where status in ('pendingApproval', 'returnInitiated');
`;

const walletEntries = `
-- One row for each journal that changes what a wallet holds in all, with the total after it.
create table wallet_entries (
  id uuid primary key default gen_random_uuid(),
  company_id uuid not null references companies,
  currency text not null,
  minor bigint not null,
  balance_minor bigint not null,
  cause text not null,
  source_id uuid,
  created_at timestamptz not null
);
call per_tenant('wallet_entries', 'select, insert');
create index on wallet_entries (company_id, currency, seq);
`;

export const moneyIn = bankAccounts + deposits + walletEntries;
