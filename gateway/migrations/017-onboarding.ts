export const onboarding = `
create table applications (
  id uuid primary key,
  reference_no text not null unique,
  stage text not null,
  schema_type text not null,
  country_code text not null,
  name text not null,
  bar_key text not null,
  form jsonb not null,
  contents jsonb not null,
  files jsonb not null,
  uploads integer not null,
  notes jsonb not null,
  user_id uuid references users,
  assignee_id uuid,
  screening text not null,
  alert_id uuid,
  limits jsonb,
  compliance jsonb,
  link_digest text unique,
  link_expires_at timestamptz,
  company_id uuid references companies,
  welcomed boolean not null default false,
  timeline jsonb not null,
  decided_at timestamptz,
  created_at timestamptz not null
);
call per_tenant('applications', 'select, insert, update');
create index on applications (tenant_id, stage, seq);
create index on applications (user_id);
create index on applications (tenant_id, bar_key) where stage = 'rejected';
`;
