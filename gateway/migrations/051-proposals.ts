export const proposals = `
create table proposals (
  id uuid primary key,
  kind text not null,
  subject_id uuid not null,
  subject_version integer,
  company_id uuid,
  reference text,
  change jsonb not null,
  summary text not null,
  figures jsonb not null,
  maker_id uuid,
  maker text not null,
  barred jsonb not null,
  role_ids text[],
  status text not null,
  decided_by_id uuid,
  decided_by text,
  decided_at timestamptz,
  note text,
  created_at timestamptz not null
);
call per_tenant('proposals', 'select, insert, update');
create unique index on proposals (subject_id, kind, tenant_id) where status = 'pending';
create index on proposals (tenant_id, kind, seq) where status = 'pending';
create index on proposals (tenant_id, seq) where kind = 'staffChange';
`;
