const COVER_TERMS = ['settled', 'provider_name', 'base_minor', 'counter_minor', 'rate', 'value_date'];
const termsOf = (cover: string) => `(${COVER_TERMS.map((column) => `${cover}.${column}`).join(', ')})`;

export const derivativeReports = `
create table derivative_trades (
  id uuid primary key,
  kind text not null,
  deal_id uuid not null,
  role text not null,
  turn integer not null,
  reference_no text not null,
  code text not null,
  given_uti text,
  company_id uuid references companies,
  provider_name text,
  product text not null,
  pair text not null,
  terms jsonb not null,
  prior_id uuid references derivative_trades,
  opened_at timestamptz not null,
  expires_on date not null,
  knocked_in_at timestamptz,
  ending text,
  ended_at timestamptz,
  exclusion text,
  sent_as text,
  unique (deal_id, role, turn)
);
call per_tenant('derivative_trades', 'select, insert, update');
create index on derivative_trades (tenant_id, expires_on);
create index on derivative_trades (reference_no);
create index on derivative_trades (code);
create index on derivative_trades (prior_id) where prior_id is not null;
create unique index on derivative_trades (tenant_id, given_uti) where given_uti is not null;

create table derivative_reports (
  id uuid primary key,
  reference_no text not null unique,
  message text not null,
  status text not null,
  line_ids jsonb not null,
  line_count integer not null,
  file jsonb not null,
  receipt_no text,
  lodged_on date,
  prepared_by text not null,
  lodged_by text,
  created_at timestamptz not null
);
call per_tenant('derivative_reports', 'select, insert, update');
create index on derivative_reports (tenant_id, seq);

create table derivative_lines (
  id uuid primary key,
  trade_id uuid references derivative_trades,
  company_id uuid,
  provider_name text,
  event text not null,
  action text,
  is_daily boolean not null,
  occurred_at timestamptz not null,
  due_on date not null,
  figures jsonb,
  status text not null,
  note text,
  report_id uuid references derivative_reports
);
call per_tenant('derivative_lines', 'select, insert, update');
create index on derivative_lines (tenant_id, seq);
create index on derivative_lines (tenant_id, seq) where not is_daily;
create index on derivative_lines (tenant_id, status, seq);
create index on derivative_lines (trade_id, is_daily);
create index on derivative_lines (company_id);
create index on derivative_lines (report_id);

create table derivative_days (valued_to date not null);
call per_tenant('derivative_days', 'select, insert, update');
alter table derivative_days add primary key (tenant_id);

create table rejection_files (digest text not null, file jsonb not null);
call per_tenant('rejection_files', 'select, insert');
alter table rejection_files add primary key (tenant_id, digest);

create table upis (id uuid primary key, product text not null, pair text not null, upi text not null, version integer not null);
call per_tenant('upis', 'select, insert, update');
create unique index on upis (tenant_id, product, pair);

create table provider_identifiers (
  provider_id uuid primary key references providers,
  lei text not null,
  gives_uti boolean not null,
  version integer not null
);
call per_tenant('provider_identifiers', 'select, insert, update');

-- Each change of a deal that may be a derivative waits here until it has been compared with what is listed.
create table deals_to_list (kind text not null, deal_id uuid not null);
call per_tenant('deals_to_list', 'select, insert, delete');
alter table deals_to_list add primary key (tenant_id, seq);

create function queue_deal_for_listing() returns trigger language plpgsql as $$ begin
  insert into deals_to_list (tenant_id, kind, deal_id)
  select id, tg_argv[0], new.id from tenants where id = new.tenant_id and country_code = 'AU';
  return null;
end $$;
create trigger to_list after insert on conversions for each row
  when (new.type <> 'spot' and new.dealt_at is not null) execute function queue_deal_for_listing('conversion');
create trigger to_list_again after update on conversions for each row
  when (new.type <> 'spot' and new.dealt_at is not null and (old.status, old.dealt_at) is distinct from (new.status, new.dealt_at))
  execute function queue_deal_for_listing('conversion');
create trigger to_list after insert or update of status on options for each row execute function queue_deal_for_listing('option');
create trigger to_list after insert on covers for each row
  when (new.base_minor <> 0) execute function queue_deal_for_listing('cover');
create trigger to_list_again after update on covers for each row
  when (new.rate is not null and ${termsOf('old')} is distinct from ${termsOf('new')}) execute function queue_deal_for_listing('cover');

insert into deals_to_list (tenant_id, kind, deal_id)
select tenant_id, kind, deal.id from (
  select tenant_id, 'conversion' as kind, id, seq from conversions where type <> 'spot' and status in ('processing', 'overdue')
  union all select tenant_id, 'option', id, seq from options where status in ('live', 'knockedIn')
  union all select tenant_id, 'cover', id, seq from covers where not settled and base_minor <> 0
) as deal join tenants on tenants.id = tenant_id where country_code = 'AU' order by kind, deal.seq;
`;
