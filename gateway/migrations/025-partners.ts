export const partners = `
create table connections (
  id uuid primary key,
  kind text not null,
  name text not null,
  state text not null,
  revision int not null,
  setup jsonb,
  proposal jsonb,
  last_success_at timestamptz,
  errors jsonb not null,
  announced_at timestamptz not null,
  created_at timestamptz not null
);
call per_tenant('connections', 'select, insert, update');
create unique index on connections (tenant_id, kind, name);

-- A file with no row here is carried to the bank by hand.
create table bank_file_deliveries (
  file_id uuid primary key references bank_files,
  connection_id uuid not null references connections,
  status text not null,
  upload_path text,
  resend_asked_by uuid,
  resent_at timestamptz
);
call per_tenant('bank_file_deliveries', 'select, insert, update');
create index on bank_file_deliveries (connection_id) where status in ('waiting', 'sending');

create table bank_inbox (
  connection_id uuid not null references connections,
  folder text not null,
  name text not null,
  stamp text not null,
  due_at timestamptz,
  digest text,
  refusal text,
  primary key (connection_id, folder, name)
);
call per_tenant('bank_inbox', 'select, insert, update');
create index on bank_inbox (digest);

alter table virtual_accounts add by_partner boolean not null default false, add pending_pay_id text;
create unique index virtual_account_pending_pay_ids on virtual_accounts (tenant_id, pending_pay_id);

create table zai_accounts (
  id uuid primary key references virtual_accounts,
  wallet_id text,
  remote_id text,
  status text,
  problem text,
  seen_version int not null,
  failures int not null,
  due_at timestamptz
);
call per_tenant('zai_accounts', 'select, insert, update');
create unique index on zai_accounts (tenant_id, wallet_id);

create table zai_pay_ids (
  account_id uuid not null references zai_accounts,
  pay_id text not null,
  remote_id text,
  sent_at timestamptz not null,
  primary key (account_id, pay_id)
);
call per_tenant('zai_pay_ids', 'select, insert, update, delete');

create table zai_transactions (id text not null, failures int not null, due_at timestamptz);
call per_tenant('zai_transactions', 'select, insert, update');
alter table zai_transactions add primary key (tenant_id, id);
create index on zai_transactions (due_at) where due_at is not null;

create table zai_searches (started_at timestamptz not null, searched_to timestamptz not null, failures int not null, due_at timestamptz);
call per_tenant('zai_searches', 'select, insert, update');
alter table zai_searches add primary key (tenant_id);

create table accounting_links (
  company_id uuid primary key references companies,
  status text not null,
  organisation_id text not null,
  organisation_name text not null,
  grant_id text not null,
  sealed_tokens text,
  refreshing_until timestamptz,
  paused_until timestamptz,
  failures int not null,
  created_at timestamptz not null
);
call per_tenant('accounting_links', 'select, insert, update');

create table accounting_feeds (
  company_id uuid not null references accounting_links,
  currency text not null,
  status text not null,
  attempt_id uuid not null,
  requested_at timestamptz,
  remote_id text,
  provider_account_id text,
  start_day date not null,
  sent_seq bigint not null,
  synced_to date,
  in_flight jsonb not null,
  problem text,
  due_at timestamptz,
  primary key (company_id, currency)
);
call per_tenant('accounting_feeds', 'select, insert, update, delete');

create table accounting_states (digest text primary key, user_id uuid not null, company_id uuid not null, expires_at timestamptz not null);
call per_tenant('accounting_states', 'select, insert, delete');
`;
