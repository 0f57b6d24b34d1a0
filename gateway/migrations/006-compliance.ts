export const compliance = `
create table watchlist_entries (
  id uuid primary key,
  name text not null,
  entity_type text not null,
  country_code text,
  note text,
  created_at timestamptz not null
);
call per_tenant('watchlist_entries', 'select, insert');

-- False positives. Both names are part of the key, so a change to either is screened afresh.
create table clearances (
  company_id uuid not null,
  party_name text not null,
  entry_id uuid not null,
  listed_name text not null,
  primary key (company_id, party_name, entry_id, listed_name)
);
call per_tenant('clearances', 'select, insert');

create table alerts (
  id uuid primary key,
  company_id uuid not null,
  client_name text not null,
  reference_no text not null unique,
  status text not null,
  subject_kind text not null,
  subject_id uuid not null,
  subject_reference_no text not null,
  currency text,
  minor bigint,
  hits jsonb not null,
  timeline jsonb not null,
  created_at timestamptz not null
);
call per_tenant('alerts', 'select, insert, update');
create unique index on alerts (subject_id) where status = 'open';
create index on alerts (tenant_id, status, seq);
`;
