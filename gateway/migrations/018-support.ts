export const support = `
alter table tenants
  add page_colour text not null default '#f5f6f8',
  add licence_statement_zh text not null default '',
  add support_phone text not null default '';

-- Apart from the tenant's row, which every command reads.
create table tenant_pages (logo text, terms_en text not null default '', terms_zh text not null default '');
call per_tenant('tenant_pages', 'select, insert, update');
alter table tenant_pages add primary key (tenant_id);

create table mail_preferences (user_id uuid primary key references users, choices jsonb not null);
call per_tenant('mail_preferences', 'select, insert, update');

create table uploads (id uuid primary key, user_id uuid not null, name text not null, size_bytes integer not null);
call per_tenant('uploads', 'select, insert, delete');

create table tickets (
  id uuid primary key,
  reference_no text not null unique,
  status text not null,
  source text not null,
  category text not null,
  owner text not null,
  subject text not null,
  company_id uuid references companies,
  -- The client who can see it.
  user_id uuid references users,
  is_individual boolean not null,
  contact_name text,
  contact_email text,
  contact_phone text,
  files jsonb not null,
  timeline jsonb not null,
  answered_at timestamptz,
  created_at timestamptz not null
);
call per_tenant('tickets', 'select, insert, update');
create index on tickets (tenant_id, status, seq);
create index on tickets (user_id, seq);

create table help_articles (
  id uuid primary key,
  title_en text not null,
  title_zh text not null,
  body_en text not null,
  body_zh text not null,
  video_url text not null,
  audience text not null,
  published boolean not null,
  position integer not null,
  version integer not null,
  updated_by text not null,
  updated_at timestamptz not null
);
call per_tenant('help_articles', 'select, insert, update, delete');
`;
