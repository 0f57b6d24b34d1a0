export const reporting = `
create table closed_days (
  id uuid primary key,
  day date not null,
  ends_at timestamptz not null,
  -- The mid of each currency against the base, at which revenue up to this day is valued.
  mids jsonb not null,
  closed_by_id uuid not null,
  closed_by text not null,
  reopened_by text,
  reason text,
  created_at timestamptz not null
);
call per_tenant('closed_days', 'select, insert, update');
create unique index on closed_days (tenant_id, ends_at) where reopened_by is null;

-- Journals are posted at the gateway's own time, so only a clock that has been set back can meet this.
create function refuse_closed_day() returns trigger language plpgsql as $$ begin
  if exists (select from closed_days where tenant_id = new.tenant_id and reopened_by is null and ends_at > new.posted_at) then
    raise exception 'The books are closed at %', new.posted_at;
  end if;
  return new;
end $$;
create trigger open_day before insert on journals for each row execute function refuse_closed_day();

create index on wallet_entries (company_id, created_at);
create index on wallet_entries (tenant_id, seq);

create table report_templates (
  id uuid primary key,
  name text not null,
  details jsonb not null,
  next_run timestamptz,
  changed_by text not null,
  version integer not null
);
call per_tenant('report_templates', 'select, insert, update, delete');
create unique index report_template_names on report_templates (tenant_id, lower(name));

create table report_runs (
  id uuid primary key,
  name text not null,
  dataset text not null,
  from_day date not null,
  to_day date not null,
  row_count integer not null,
  attachment jsonb,
  problem text,
  created_at timestamptz not null
);
call per_tenant('report_runs', 'select, insert');

create table moves (
  id uuid primary key,
  reference_no text not null unique,
  kind text not null,
  status text not null,
  file_name text not null,
  rows jsonb not null,
  row_count integer not null,
  totals jsonb not null,
  uploaded_by_id uuid not null,
  uploaded_by text not null,
  decided_by text,
  reason text,
  created_at timestamptz not null
);
call per_tenant('moves', 'select, insert, update');

-- What has been brought in, by its name in the old system, so that nothing comes in twice.
create table moved_items (kind text not null, key text not null, move_id uuid not null references moves, company_id uuid not null references companies);
call per_tenant('moved_items', 'select, insert');
alter table moved_items add primary key (tenant_id, kind, key);
`;
