export const cash = `
create table cash_transfers (
  id uuid primary key,
  company_id uuid not null,
  reference_no text not null unique,
  status text not null,
  kind text not null,
  account_id uuid not null references capital_accounts,
  to_account_id uuid references capital_accounts,
  provider_name text,
  currency text not null,
  minor bigint not null check (minor > 0),
  value_date date not null,
  reason text not null,
  timeline jsonb not null,
  created_at timestamptz not null
);
call per_tenant('cash_transfers', 'select, insert, update');
`;
