export const transferOrigins = `
alter table movements add other_countries text[] not null default '{}';

-- A payment that left and came straight back has no journal. Its two entries in the books are listed instead.
alter table reportable_transfers drop constraint reportable_transfers_id_fkey,
  add origin_unknown boolean not null default false;
create index on reportable_transfers (source_id) where source_id is not null;
create index on reportable_transfers (tenant_id, seq) where origin_unknown;

create function queue_entry_for_listing() returns trigger language plpgsql as $$ begin
  if new.cause_step = 'unpaid' and new.cause_kind <> 'deposit' then
    insert into journals_to_list (tenant_id, journal_id) values (new.tenant_id, new.id) on conflict do nothing;
  end if;
  return null;
end $$;
create trigger to_list after insert on book_entries for each row execute function queue_entry_for_listing();
insert into journals_to_list (tenant_id, journal_id)
select tenant_id, id from book_entries where cause_step = 'unpaid' and cause_kind <> 'deposit' order by seq;

alter table transfer_reports add number_in_day integer not null default 1;

create table report_schemas (
  files jsonb not null,
  unchecked_assertions integer not null,
  regime text not null,
  uploaded_by text not null,
  created_at timestamptz not null
);
call per_tenant('report_schemas', 'select, insert, delete');
create unique index on report_schemas (tenant_id, regime);

create function pg_temp.with_step(timeline jsonb, step text, note text) returns jsonb language sql as $$
  select timeline || jsonb_build_object('step', step, 'note', note, 'byKind', 'system', 'byId', null, 'by', null,
    'at', to_char(now() at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"'))
$$;

update reportable_transfers set status = 'excluded', exclusion = why, timeline = pg_temp.with_step(timeline, 'excluded', why)
from (values ('Only providers in Australia file IFTIs')) as reason (why)
where status = 'due' and report_id is null and tenant_id in (select id from tenants where country_code not in ('AU', 'NZ'));

-- These were taken for domestic on no evidence. A direct debit is domestic by its nature, and a credit that was undone is no transfer.
update reportable_transfers as t set status = 'due', exclusion = null, cross_border = true, origin_unknown = true,
  timeline = pg_temp.with_step(timeline, 'reopened', 'It had been taken for domestic by its currency alone')
where exclusion = 'Domestic: local currency, and no sign of a foreign bank'
  and tenant_id in (select id from tenants where country_code in ('AU', 'NZ'))
  and not exists (select from deposits where id = t.source_id and method = 'directDebit')
  and not (kind = 'unmatched' and exists (select from reportable_transfers where source_id = t.source_id and kind = 'other'));

-- Each is read again, for its evidence and for the details that its record lacks.
insert into journals_to_list (tenant_id, journal_id)
select tenant_id, id from reportable_transfers where status = 'due' and report_id is null order by seq
on conflict do nothing;
`;
