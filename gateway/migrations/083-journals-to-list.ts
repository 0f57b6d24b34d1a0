export const journalsToList = `
-- Each journal that moves money at a bank waits here until it has been judged for the regulator's reports.
create table journals_to_list (journal_id uuid primary key);
call per_tenant('journals_to_list', 'select, insert, delete');
create index on journals_to_list (tenant_id, seq);

create function queue_for_listing() returns trigger language plpgsql as $$ begin
  insert into journals_to_list (tenant_id, journal_id) values (new.tenant_id, new.journal_id) on conflict do nothing;
  return null;
end $$;
create trigger to_list after insert on transfers for each row
  when ('bank' in (new.debit_kind, new.credit_kind)) execute function queue_for_listing();

insert into journals_to_list (tenant_id, journal_id)
select tenant_id, journal_id from transfers as t
where 'bank' in (debit_kind, credit_kind) and not exists (select from reportable_transfers as r where r.id = t.journal_id)
group by 1, 2 order by min(seq);
`;
