export const generalLedger = `
create table book_days (day date not null, ends_at timestamptz not null, book jsonb not null, standing jsonb not null);
call per_tenant('book_days', 'select, insert, delete');
alter table book_days add primary key (tenant_id, day);

-- An open day is worked out again when a journal is dated back into it.
create function discard_book_days() returns trigger language plpgsql as $$ begin
  if new.cause_kind <> 'dayEnd' then
    delete from book_days where tenant_id = new.tenant_id and day >= new.value_date;
  end if;
  return null;
end $$;
create trigger discard_book_days after insert on journals for each row execute function discard_book_days();
create index on journals (tenant_id, value_date) where cause_kind = 'dayEnd';

create table account_codes (codes jsonb not null, tax_rate text not null);
call per_tenant('account_codes', 'select, insert, update');
alter table account_codes add primary key (tenant_id);
`;
