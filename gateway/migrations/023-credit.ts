export const credit = `
alter table conversions add credit_weeks integer;

create table facilities (
  id uuid primary key references companies,
  company_id uuid not null check (company_id = id),
  reference_no text not null unique,
  status text not null,
  currency text not null,
  limit_minor bigint not null check (limit_minor >= 0),
  requested_minor bigint,
  interest_percent numeric not null,
  penalty_percent numeric not null,
  margin_percent numeric not null,
  fee_minor bigint not null,
  max_tenor_weeks integer not null,
  timeline jsonb not null,
  created_at timestamptz not null
);
call per_tenant('facilities', 'select, insert, update');

create table loans (
  id uuid primary key,
  company_id uuid not null references facilities,
  conversion_id uuid not null unique references conversions deferrable initially deferred,
  reference_no text not null unique,
  status text not null,
  currency text not null,
  drawn_minor bigint not null check (drawn_minor > 0),
  margin_minor bigint not null,
  fee_minor bigint not null,
  interest_percent numeric not null,
  penalty_percent numeric not null,
  tenor_weeks integer not null,
  start_date date not null,
  due_date date not null,
  accrued_to date not null,
  principal_days bigint not null,
  overdue_principal_days bigint not null,
  fee_owed bigint not null check (fee_owed >= 0),
  penalty_owed bigint not null check (penalty_owed >= 0),
  interest_owed bigint not null check (interest_owed >= 0),
  principal_owed bigint not null check (principal_owed >= 0),
  timeline jsonb not null,
  created_at timestamptz not null
);
call per_tenant('loans', 'select, insert, update');
create index on loans (company_id) where status in ('active', 'overdue');

create table loan_entries (
  loan_id uuid not null references loans,
  day date not null,
  kind text not null,
  fee bigint not null,
  penalty bigint not null,
  interest bigint not null,
  principal bigint not null
);
call per_tenant('loan_entries', 'select, insert');
alter table loan_entries add primary key (loan_id, seq);
`;
