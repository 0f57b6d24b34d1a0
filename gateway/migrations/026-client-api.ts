export const clientApi = `
create table api_keys (
  id uuid primary key,
  company_id uuid not null references companies,
  user_id uuid not null references users,
  name text not null,
  prefix text not null,
  digest text not null unique,
  scopes text[] not null,
  created_at timestamptz not null,
  expires_at timestamptz not null,
  last_used_at timestamptz,
  revoked_at timestamptz
);
call per_tenant('api_keys', 'select, insert, update');

create table webhooks (
  id uuid primary key,
  company_id uuid not null references companies,
  user_id uuid not null references users,
  url text not null,
  topics text[] not null,
  sealed_secret text not null,
  -- How far it has followed the outbox.
  position bigint not null,
  created_at timestamptz not null,
  removed_at timestamptz
);
call per_tenant('webhooks', 'select, insert, update');

create table webhook_deliveries (
  id uuid primary key,
  company_id uuid not null references companies,
  webhook_id uuid not null references webhooks,
  record_id uuid not null,
  reference_no text not null,
  type text not null,
  body text not null,
  status text not null,
  attempts jsonb not null,
  tries integer not null,
  next_at timestamptz,
  created_at timestamptz not null
);
call per_tenant('webhook_deliveries', 'select, insert, update');
create index on webhook_deliveries (webhook_id, record_id, seq);
create index on webhook_deliveries (company_id, seq);
create index on webhook_deliveries (tenant_id, next_at) where next_at is not null;
`;
