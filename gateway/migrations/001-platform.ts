export const platform = `
-- Commands and reads run as this role. It owns nothing, so row-level security binds it.
do $$ begin
  if not exists (select from pg_roles where rolname = 'crossrate_app') then create role crossrate_app nologin; end if;
exception when duplicate_object or unique_violation then null;
end $$;

do $$ begin
  if not (select rolsuper from pg_roles where rolname = current_user) then grant crossrate_app to current_user; end if;
exception when insufficient_privilege then
  if not pg_has_role('crossrate_app', 'member') then raise; end if;
end $$;

create table tenants (
  id text primary key check (id ~ '^[a-z][a-z0-9-]{1,39}$'),
  seq bigint generated always as identity,
  name text not null,
  hosts text[] not null,
  country_code text not null,
  base_currency text not null,
  time_zone text not null,
  brand_colour text not null,
  licence_statement text not null,
  support_email text not null,
  simulated boolean not null,
  settings jsonb not null,
  created_at timestamptz not null
);
alter table tenants enable row level security;
create policy own_tenant on tenants using (id = current_setting('crossrate.tenant'));
grant select, insert, update on tenants to crossrate_app;

-- Makes a table belong to tenants: adds the tenant and the order of insertion, the policy, and the given grants.
create procedure per_tenant(name regclass, privileges text) language plpgsql as $$ begin
  execute format($sql$
    alter table %1$s
      add tenant_id text not null,
      add seq bigint generated always as identity,
      enable row level security;
    alter table %1$s alter tenant_id set default current_setting('crossrate.tenant');
    create policy own_tenant on %1$s using (tenant_id = current_setting('crossrate.tenant'));
    grant %2$s on %1$s to crossrate_app
  $sql$, name, privileges);
end $$;

create table secrets (name text primary key, value text not null);
insert into secrets values ('tokenKey', gen_random_uuid()::text || gen_random_uuid()::text || gen_random_uuid()::text);

create table outbox (position bigint unique, events jsonb not null, created_at timestamptz not null default now());
call per_tenant('outbox', 'select, insert');
alter table outbox add primary key (seq);
create index on outbox (seq) where position is null;

create table outbox_head (position bigint not null);
insert into outbox_head values (0);
grant select on outbox_head to crossrate_app;

-- Each statement here takes a new snapshot, so the rows are chosen after the lock is held.
create function sequence_outbox(batch integer) returns void language plpgsql as $$
declare
  head bigint;
  stamped bigint;
begin
  if not exists (select from outbox where position is null) then return; end if;
  select position into head from outbox_head for update;
  update outbox set position = head + numbered.n
  from (select seq, row_number() over (order by seq) as n from outbox where position is null order by seq limit batch) numbered
  where outbox.seq = numbered.seq;
  get diagnostics stamped = row_count;
  update outbox_head set position = head + stamped;
  perform pg_notify('outbox', '');
end $$;

create table audit_log (
  at timestamptz not null,
  actor_id uuid,
  actor_name text not null,
  action text not null,
  outcome text not null,
  details jsonb not null
);
call per_tenant('audit_log', 'select, insert');
alter table audit_log add primary key (tenant_id, seq);

create table idempotency_keys (
  actor_id text not null,
  action text not null,
  key text not null,
  input_hash text not null,
  reply text,
  created_at timestamptz not null
);
call per_tenant('idempotency_keys', 'select, insert, update');
alter table idempotency_keys add primary key (tenant_id, actor_id, action, key);

create table parked_jobs (
  id uuid primary key default gen_random_uuid(),
  job text not null,
  event jsonb not null,
  error text not null,
  created_at timestamptz not null
);
call per_tenant('parked_jobs', 'select, insert, delete');

create table files (
  id uuid primary key,
  name text not null,
  content_type text not null,
  content bytea not null,
  created_at timestamptz not null
);
call per_tenant('files', 'select, insert');
`;
