export const identity = `
create table companies (
  id uuid primary key,
  reference_no text not null unique,
  name text not null,
  category text not null,
  country_code text not null,
  status text not null,
  created_at timestamptz not null
);
call per_tenant('companies', 'select, insert, update');
create index on companies (tenant_id, seq);

create table roles (id uuid primary key, name text not null, category text not null, permissions text[] not null);
call per_tenant('roles', 'select, insert, update');
create unique index on roles (tenant_id, category, name);

create table users (
  id uuid primary key,
  username text not null,
  name text not null,
  email text not null,
  password_hash text not null,
  role_id uuid not null references roles,
  company_id uuid references companies,
  language text not null,
  time_zone text not null,
  active boolean not null,
  cross_tenant_ids text[] not null,
  created_at timestamptz not null
);
call per_tenant('users', 'select, insert, update');
create unique index on users (tenant_id, lower(username));
create index on users (company_id);

create table sessions (
  id uuid primary key,
  user_id uuid not null references users,
  created_at timestamptz not null,
  expires_at timestamptz not null,
  revoked_at timestamptz
);
call per_tenant('sessions', 'select, insert, update');
create index on sessions (user_id);

create table refresh_tokens (hash text primary key, session_id uuid not null references sessions, used_at timestamptz);
call per_tenant('refresh_tokens', 'select, insert, update');

create table sign_in_attempts (username text not null, at timestamptz not null);
call per_tenant('sign_in_attempts', 'select, insert, delete');
create index on sign_in_attempts (tenant_id, username, at);

create table notifications (
  id uuid primary key,
  user_id uuid not null references users,
  text jsonb not null,
  urgent boolean not null,
  link_kind text not null,
  link_id uuid not null,
  read boolean not null,
  created_at timestamptz not null
);
call per_tenant('notifications', 'select, insert, update');
create index on notifications (user_id, seq);

create table mails (
  id uuid primary key,
  recipient text not null,
  subject text not null,
  body text not null,
  created_at timestamptz not null,
  sent_at timestamptz
);
call per_tenant('mails', 'select, insert, update');
`;
