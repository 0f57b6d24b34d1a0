export const accounts = `
insert into secrets values ('vaultKey', gen_random_uuid()::text || gen_random_uuid()::text || gen_random_uuid()::text);

-- A user has at most one code or link outstanding for each purpose.
create table challenges (
  user_id uuid not null references users,
  purpose text not null,
  target text not null,
  digest text not null,
  guesses integer not null,
  expires_at timestamptz not null,
  primary key (user_id, purpose)
);
call per_tenant('challenges', 'select, insert, update, delete');
create index on challenges (digest);

create table second_factors (
  user_id uuid not null references users,
  factor text not null,
  is_default boolean not null,
  sealed_secret text,
  last_step integer,
  primary key (user_id, factor)
);
call per_tenant('second_factors', 'select, insert, update, delete');

create table recovery_codes (user_id uuid not null references users, digest text not null, primary key (user_id, digest));
call per_tenant('recovery_codes', 'select, insert, delete');

-- Mail and texts that carry a code or a link. A row is deleted once it is sent.
create table account_messages (
  id uuid primary key,
  channel text not null,
  recipient text not null,
  subject text not null,
  body text not null,
  link_path text,
  created_at timestamptz not null
);
call per_tenant('account_messages', 'select, insert, delete');

create table invitations (
  id uuid primary key,
  company_id uuid not null references companies,
  email text not null,
  role_id uuid not null references roles,
  language text not null,
  status text not null,
  digest text not null,
  invited_by text not null,
  expires_at timestamptz not null,
  created_at timestamptz not null
);
call per_tenant('invitations', 'select, insert, update');
create index on invitations (digest);
create unique index on invitations (company_id, email) where status = 'pending';

create table activation_codes (
  digest text primary key,
  company_id uuid not null references companies,
  expires_at timestamptz not null
);
call per_tenant('activation_codes', 'select, insert, delete');

create table contacts (
  id uuid primary key,
  company_id uuid not null references companies,
  name text not null,
  job_title text,
  email text,
  phone text,
  date_of_birth date,
  country_code text,
  address text,
  ownership_percent text,
  is_director boolean not null,
  is_authorised boolean not null,
  is_primary boolean not null,
  is_active boolean not null,
  created_at timestamptz not null
);
call per_tenant('contacts', 'select, insert, update');
create index on contacts (company_id);
create unique index on contacts (company_id) where is_primary;

create table identifications (
  id uuid primary key,
  company_id uuid not null references companies,
  contact_id uuid references contacts,
  type text not null,
  number text not null,
  issue_country_code text not null,
  expiry_date date,
  created_at timestamptz not null
);
call per_tenant('identifications', 'select, insert, update');
create index on identifications (contact_id);
`;
