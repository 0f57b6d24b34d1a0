const monitoring = `
create table rules (
  id uuid primary key,
  version integer not null,
  name text not null,
  mode text not null,
  enabled boolean not null,
  test jsonb not null,
  changed_by text not null,
  created_at timestamptz not null
);
call per_tenant('rules', 'select, insert, update');

create table rule_versions (
  id uuid primary key default gen_random_uuid(),
  rule_id uuid not null references rules,
  version integer not null,
  name text not null,
  mode text not null,
  enabled boolean not null,
  test jsonb not null,
  changed_by text not null,
  created_at timestamptz not null,
  unique (rule_id, version)
);
call per_tenant('rule_versions', 'select, insert');

-- Every payment and deposit that reached monitoring, as the rules saw it. Backtests replay these.
create table movements (
  id uuid primary key,
  company_id uuid not null references companies,
  direction text not null,
  reference_no text not null,
  currency text not null,
  minor bigint not null,
  base_minor bigint,
  counterparty_name text,
  country_code text,
  payee_key text,
  payer_whitelisted boolean,
  fingerprint text not null,
  stopped boolean not null,
  created_at timestamptz not null
);
call per_tenant('movements', 'select, insert, update');
create index on movements (company_id, created_at);
create index on movements (payee_key, seq) where payee_key is not null;
create index on movements (tenant_id, created_at);

create table screening_runs (
  id uuid primary key,
  cause text not null,
  status text not null,
  day date not null,
  lists jsonb not null,
  last_party_id uuid,
  parties integer not null,
  tickets integer not null,
  finished_at timestamptz,
  created_at timestamptz not null
);
call per_tenant('screening_runs', 'select, insert, update');
create index on screening_runs (tenant_id, seq);

create table suspicious_matters (
  id uuid primary key,
  company_id uuid not null,
  client_name text not null,
  reference_no text not null unique,
  status text not null,
  alert_id uuid references alerts,
  offence text not null,
  grounds text not null,
  due_at timestamptz not null,
  receipt_no text,
  reminded boolean not null,
  timeline jsonb not null,
  created_at timestamptz not null
);
call per_tenant('suspicious_matters', 'select, insert, update');
`;

const dueDiligence = `
create table aml_profiles (
  company_id uuid primary key references companies,
  risk_rating text not null,
  industry text,
  payment_cycle text,
  next_review_date date not null,
  lei text,
  expected_monthly_volume numeric,
  expected_countries text[] not null,
  version integer not null,
  reminded_for date
);
call per_tenant('aml_profiles', 'select, insert, update');

create table diligence_reviews (
  id uuid primary key,
  company_id uuid not null references companies,
  reference_no text not null unique,
  status text not null,
  level text not null,
  risk_rating text not null,
  source_of_funds text not null,
  findings text not null,
  attachments jsonb not null,
  timeline jsonb not null,
  created_at timestamptz not null
);
call per_tenant('diligence_reviews', 'select, insert, update');
create unique index on diligence_reviews (company_id) where status = 'pending';
`;

const regulatory = `
create table transfer_reports (
  id uuid primary key,
  regime text not null,
  reference_no text not null unique,
  status text not null,
  lines jsonb not null,
  line_count integer not null,
  receipt_no text,
  lodged_on date,
  prepared_by text not null,
  lodged_by text,
  created_at timestamptz not null
);
call per_tenant('transfer_reports', 'select, insert, update');

-- One row for each journal that moves money at the bank. Its id is the journal's.
create table reportable_transfers (
  id uuid primary key references journals,
  regime text not null,
  kind text not null,
  source_id uuid,
  reference_no text not null,
  direction text not null,
  cross_border boolean not null,
  currency text not null,
  minor bigint not null,
  base_minor bigint,
  moved_on date not null,
  details jsonb not null,
  status text not null,
  exclusion text,
  due_on date not null,
  days_left integer not null,
  counted_on date not null,
  report_id uuid references transfer_reports,
  corrects_receipt_no text,
  timeline jsonb not null,
  created_at timestamptz not null
);
call per_tenant('reportable_transfers', 'select, insert, update');
create index on reportable_transfers (tenant_id, status, seq);
create index on reportable_transfers (tenant_id, created_at);
create index on reportable_transfers (report_id) where report_id is not null;
`;

const auditChain = `
alter table audit_log add id uuid not null default gen_random_uuid(), add position bigint check (position > 0), add hash text;
create index on audit_log (tenant_id, seq) where position is null;
create unique index on audit_log (tenant_id, position) where position is not null;
create index on audit_log (id);

create table audit_heads (position bigint not null, hash text not null);
call per_tenant('audit_heads', 'select');
alter table audit_heads add primary key (tenant_id);

-- The application may only add to the log, so the chain is written with the owner's rights. Entries are numbered as
-- they become visible, because a slow writer's entry can appear after a later one.
create function seal_audit_log(batch integer) returns integer language plpgsql security definer set search_path = public, pg_temp as $$
declare
  tenant text := current_setting('crossrate.tenant');
  head audit_heads;
  entry audit_log;
  sealed integer := 0;
begin
  if not exists (select from audit_log where tenant_id = tenant and position is null) then return 0; end if;
  insert into audit_heads (tenant_id, position, hash) values (tenant, 0, '') on conflict do nothing;
  select * into head from audit_heads where tenant_id = tenant for update;
  for entry in select * from audit_log where tenant_id = tenant and position is null order by seq limit batch loop
    head.position := head.position + 1;
    head.hash := encode(sha256(convert_to(head.hash || jsonb_build_array(
      tenant, head.position, (extract(epoch from entry.at) * 1000000)::bigint,
      entry.actor_id, entry.actor_name, entry.action, entry.outcome, entry.details)::text, 'UTF8')), 'hex');
    update audit_log set position = head.position, hash = head.hash where tenant_id = tenant and seq = entry.seq;
    sealed := sealed + 1;
  end loop;
  update audit_heads set position = head.position, hash = head.hash where tenant_id = tenant;
  return sealed;
end $$;
`;

export const screening = monitoring + dueDiligence + regulatory + auditChain;
