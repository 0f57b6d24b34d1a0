export const compliance = `
create table watchlist_entries (id uuid primary key, name text not null, entry jsonb not null, created_at timestamptz not null);
call per_tenant('watchlist_entries', 'select, insert, update, delete');

-- Every list that was ever in force, whole, as gzipped JSON.
create table list_versions (
  id uuid primary key,
  source text not null,
  version integer not null,
  content bytea not null,
  content_hash text not null,
  counts jsonb not null,
  changes jsonb not null,
  published_on date,
  origin text not null,
  loaded_by text not null,
  created_at timestamptz not null
);
call per_tenant('list_versions', 'select, insert');
create unique index on list_versions (tenant_id, source, version);

create table lists (
  source text not null,
  version_id uuid references list_versions,
  checked_at timestamptz,
  urls text[] not null default '{}',
  every_hours integer not null default 24,
  attempted_at timestamptz,
  last_error text
);
call per_tenant('lists', 'select, insert, update');
alter table lists add primary key (tenant_id, source);

-- False positives. Our party and the entry are both part of the key, so a change to either is screened afresh.
-- The company may be an application, which has no row in companies.
create table clearances (
  id uuid primary key default gen_random_uuid(),
  company_id uuid not null,
  hit_key text not null,
  party_name text not null,
  source text not null,
  listed_name text not null,
  comment text not null,
  cleared_by text not null,
  created_at timestamptz not null,
  unique (company_id, hit_key)
);
call per_tenant('clearances', 'select, insert, delete');

create table screening_outages (cause text not null, created_at timestamptz not null);
call per_tenant('screening_outages', 'select, insert, delete');

create table alerts (
  id uuid primary key,
  company_id uuid not null,
  client_name text not null,
  reference_no text not null unique,
  queue text not null,
  status text not null,
  owner text not null,
  subject_kind text not null,
  subject_id uuid not null,
  subject_reference_no text not null,
  counterparty_name text,
  currency text,
  minor bigint,
  hits jsonb not null,
  firings jsonb not null,
  attachments jsonb not null,
  run_id uuid,
  froze_client boolean not null,
  timeline jsonb not null,
  created_at timestamptz not null
);
call per_tenant('alerts', 'select, insert, update');
create unique index on alerts (subject_id) where status = 'open' and queue <> 'retrospective';
create index on alerts (subject_id);
create index on alerts (company_id, created_at);
create index on alerts (tenant_id, status, seq);
`;
