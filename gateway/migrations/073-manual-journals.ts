export const manualJournals = `
create table manual_journals (
  id uuid primary key,
  company_id uuid not null,
  reference_no text not null unique,
  status text not null,
  day date not null,
  narration text not null,
  currency text not null,
  minor bigint not null check (minor > 0),
  lines jsonb not null,
  reverses_on date check (reverses_on > day),
  has_reversed_itself boolean not null,
  reversal_of_id uuid references manual_journals,
  timeline jsonb not null,
  created_at timestamptz not null
);
call per_tenant('manual_journals', 'select, insert, update');
create index on manual_journals (tenant_id, seq);
create index on manual_journals (tenant_id, day);
create index on manual_journals (tenant_id, reverses_on) where status in ('posted', 'reversed') and not has_reversed_itself;
create unique index on manual_journals (reversal_of_id) where status not in ('rejected', 'withdrawn');
`;
