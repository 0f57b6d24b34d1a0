export const identity = `
create table companies (
  id uuid primary key,
  reference_no text not null unique,
  name text not null,
  category text not null,
  country_code text not null,
  status text not null,
  profile jsonb not null,
  history jsonb not null,
  account_manager_id uuid,
  archived_at timestamptz,
  created_at timestamptz not null
);
call per_tenant('companies', 'select, insert, update');
create index on companies (tenant_id, seq);

create table roles (
  id uuid primary key,
  name text not null,
  description text not null default '',
  category text not null,
  parent_id uuid references roles,
  permissions text[] not null,
  version integer not null default 1,
  fixed boolean not null default false,
  removed boolean not null default false
);
call per_tenant('roles', 'select, insert, update');
create unique index on roles (tenant_id, category, lower(name)) where not removed;

create table users (
  id uuid primary key,
  username text not null,
  name text not null,
  email text not null,
  email_verified boolean not null,
  phone text,
  password_hash text,
  password_changed_at timestamptz not null,
  temporary_password_until timestamptz,
  category text not null,
  role_id uuid references roles check ((role_id is not null) = (category = 'internal')),
  last_company_id uuid references companies,
  home_user_id uuid references users,
  home_tenant_id text,
  last_sign_in_at timestamptz,
  sign_in_epoch integer not null,
  language text not null,
  time_zone text not null,
  active boolean not null,
  cross_tenant_ids text[] not null,
  created_at timestamptz not null
);
call per_tenant('users', 'select, insert, update');
create unique index on users (tenant_id, lower(username));
create unique index on users (tenant_id, lower(email)) where email_verified and home_user_id is null;
create unique index on users (home_user_id, tenant_id);

create table memberships (
  id uuid primary key,
  user_id uuid not null references users,
  company_id uuid not null references companies,
  role_id uuid references roles check (role_id is not null or status in ('pending', 'removed')),
  status text not null,
  job_title text,
  created_at timestamptz not null,
  unique (user_id, company_id)
);
call per_tenant('memberships', 'select, insert, update');
create index on memberships (company_id);

create table sessions (
  id uuid primary key,
  user_id uuid not null references users,
  category text not null,
  selected_company_id uuid references companies,
  home_epoch integer,
  address text not null,
  user_agent text not null,
  created_at timestamptz not null,
  refreshed_at timestamptz not null,
  expires_at timestamptz not null,
  revoked_at timestamptz
);
call per_tenant('sessions', 'select, insert, update');
create index on sessions (user_id);

create table refresh_tokens (hash text primary key, session_id uuid not null references sessions, used_at timestamptz);
call per_tenant('refresh_tokens', 'select, insert, update');

create table attempts (kind text not null, subject text not null, at timestamptz not null);
call per_tenant('attempts', 'select, insert, delete');
create index on attempts (tenant_id, kind, subject, at);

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
