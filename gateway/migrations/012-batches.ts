export const batches = `
create table batches (
  id uuid primary key,
  company_id uuid not null references companies,
  reference_no text not null unique,
  status text not null,
  file_name text not null,
  fingerprint text not null,
  totals jsonb not null,
  created_by_id uuid not null,
  created_by text not null,
  timeline jsonb not null,
  created_at timestamptz not null
);
call per_tenant('batches', 'select, insert, update');
create index on batches (company_id, seq);

-- The hold is the funding request that keeps the money of the batch's items in one currency, until each is a payment.
create table batch_items (
  batch_id uuid not null references batches,
  line integer not null,
  hold_id uuid not null,
  currency text not null,
  minor bigint not null check (minor > 0),
  fee_minor bigint not null,
  details jsonb not null,
  payment_id uuid references payments,
  primary key (batch_id, line)
);
call per_tenant('batch_items', 'select, insert, update');
create index on batch_items (batch_id, line) where payment_id is null;

alter table payments add batch_id uuid references batches, add payment_date date, add charge_type text not null;
create index on payments (batch_id, seq) where batch_id is not null;
`;
