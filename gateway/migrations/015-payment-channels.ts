export const paymentChannels = `
create table channels (
  id uuid primary key,
  name text not null,
  rail text not null,
  delivery text not null,
  enabled boolean not null,
  for_everyone boolean not null,
  priority integer not null,
  currencies text[] not null,
  countries text[] not null,
  blacklist text[] not null,
  carries_pobo boolean not null,
  cut_off text,
  time_zone text not null,
  max_per_file integer not null,
  debtor jsonb,
  aba jsonb
);
call per_tenant('channels', 'select, insert, update');
create unique index on channels (tenant_id, lower(name));

create table payment_terms (company_id uuid primary key references companies, terms jsonb not null);
call per_tenant('payment_terms', 'select, insert, update');

alter table payments
  add customer_id uuid references customers,
  add payer jsonb not null,
  add payee_check text not null,
  add invoice_date date,
  add advice_to text not null,
  add uetr uuid,
  add channel_id uuid references channels,
  add routing jsonb not null,
  add send_date date not null,
  add send_from timestamptz not null,
  add amendment jsonb,
  add correction jsonb,
  add confirm_by timestamptz,
  add send_money jsonb;
create index on payments (customer_id) where customer_id is not null;
create index on payments (channel_id, seq) where status = 'sending';

create table bank_files (
  id uuid primary key,
  reference_no text not null unique,
  channel_id uuid not null references channels,
  format text not null,
  attachment jsonb not null,
  execution_date date not null,
  payments integer not null,
  totals jsonb not null,
  created_by text not null,
  created_at timestamptz not null
);
call per_tenant('bank_files', 'select, insert');

-- The key is what keeps an attempt at a payment in one file only.
create table bank_file_items (
  bank_reference text primary key,
  file_id uuid not null references bank_files,
  payment_id uuid not null references payments,
  currency text not null
);
call per_tenant('bank_file_items', 'select, insert');
create index on bank_file_items (file_id);
`;
