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
  resend_asked_by uuid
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
`;
