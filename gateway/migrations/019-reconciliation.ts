export const reconciliation = `
create table capital_accounts (
  id uuid primary key,
  name text not null,
  bank_name text not null,
  account_number text not null,
  currency text not null,
  purpose text not null,
  active boolean not null,
  balance_minor bigint not null,
  balance_date date,
  columns jsonb not null,
  date_order text
);
call per_tenant('capital_accounts', 'select, insert, update');
create unique index capital_account_numbers on capital_accounts (tenant_id, currency, account_number);

create table statement_imports (
  id uuid primary key,
  reference_no text not null unique,
  status text not null,
  file_name text not null,
  statements jsonb not null,
  -- The statements as they were read, until they are taken in or rejected.
  content text,
  uploaded_by_id uuid,
  uploaded_by text,
  decided_by text,
  reason text,
  created_at timestamptz not null
);
call per_tenant('statement_imports', 'select, insert, update');

create table bank_statements (
  account_id uuid not null references capital_accounts,
  from_day date not null,
  to_day date not null,
  opening_minor bigint,
  closing_minor bigint
);
call per_tenant('bank_statements', 'select, insert');
create index on bank_statements (account_id, to_day);

create table matches (
  id uuid primary key,
  status text not null,
  how text not null,
  reason text not null,
  reference text not null,
  currency text not null,
  bank_minor bigint not null,
  book_minor bigint not null,
  post_as text,
  lines integer not null,
  entries integer not null,
  bank_date date,
  book_date date,
  proposed_by_id uuid,
  proposed_by text,
  decided_by text,
  comments jsonb not null default '[]',
  version integer not null default 1,
  created_at timestamptz not null
);
call per_tenant('matches', 'select, insert, update');
create index on matches (tenant_id, seq);
create index on matches (tenant_id, seq) where status = 'pendingApproval';

create table statement_lines (
  id uuid primary key default gen_random_uuid(),
  account_id uuid not null references capital_accounts,
  format text not null,
  day date not null,
  value_date date not null,
  currency text not null,
  minor bigint not null,
  reference text not null,
  bank_reference text not null,
  counterparty text not null,
  description text not null,
  -- Whatever it tells the business has been recorded.
  handled boolean not null default false,
  -- The bank credit that it is, by that record's bank reference.
  credit_reference text,
  -- The bank's notice of it, if that came after the line was credited.
  notice_reference text,
  status text not null default 'open',
  match_id uuid,
  by_hand_only boolean not null default false
);
call per_tenant('statement_lines', 'select, insert, update');
create index on statement_lines (account_id, day);
create index on statement_lines (tenant_id, seq);
create index on statement_lines (tenant_id, seq) where status <> 'matched';
create index on statement_lines (match_id);
create unique index on statement_lines (tenant_id, credit_reference);
create unique index on statement_lines (tenant_id, notice_reference) where notice_reference is not null;

-- Each debit and credit of the ledger's bank account, as something to be found on a statement.
create table book_entries (
  id uuid primary key default gen_random_uuid(),
  cause text not null,
  source_id uuid,
  currency text not null,
  minor bigint not null,
  posted_at timestamptz not null,
  status text not null default 'open',
  match_id uuid,
  by_hand_only boolean not null default false
);
call per_tenant('book_entries', 'select, insert, update');
create index on book_entries (tenant_id, seq);
create index on book_entries (tenant_id, seq) where status <> 'matched';
create index on book_entries (match_id);

-- Opening balances were on no statement, and a posted difference is part of its own match.
create function enter_in_books() returns trigger language plpgsql as $$ begin
  insert into book_entries (tenant_id, cause, source_id, currency, minor, posted_at)
  select new.tenant_id, cause, substring(cause from '^\\w+:([0-9a-f-]{36}):')::uuid, new.currency, side.minor, new.posted_at
  from journals, (values (new.debit_kind, new.minor), (new.credit_kind, -new.minor)) as side (kind, minor)
  where journals.id = new.journal_id and side.kind = 'bank' and cause !~ '^(moveIn|reconciliation):';
  return null;
end $$;
create trigger to_reconcile after insert on transfers for each row
  when ('bank' in (new.debit_kind, new.credit_kind)) execute function enter_in_books();
`;
