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
`;
