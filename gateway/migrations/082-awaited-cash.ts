const isAwaited = (row: string) => `${row}.status = 'open' and ${row}.source_id is null`;

export const awaitedCash = `
create table awaited_cash (company_id uuid not null, currency text not null, due_date date not null, minor bigint not null);
call per_tenant('awaited_cash', 'select, insert, update, delete');
alter table awaited_cash add primary key (company_id, currency, due_date);
create index on awaited_cash (tenant_id) where minor = 0;

create table awaited_days (currency text not null, due_date date not null, minor bigint not null);
call per_tenant('awaited_days', 'select, insert, update, delete');
alter table awaited_days add primary key (tenant_id, currency, due_date);

-- It has no key. A change that found its wallet already listed could be missed by a count that did not yet see it.
create table wallets_to_recount (company_id uuid not null, currency text not null);
call per_tenant('wallets_to_recount', 'select, insert, delete');

create function recount_wallet() returns trigger language plpgsql as $$ begin
  if tg_table_name = 'funding_requests' or exists (
    select from funding_requests as r where r.company_id = new.company_id and r.currency = new.currency and ${isAwaited('r')}
  ) then
    insert into wallets_to_recount (tenant_id, company_id, currency) values (new.tenant_id, new.company_id, new.currency);
  end if;
  return null;
end $$;
create trigger awaited after insert on funding_requests for each row when (${isAwaited('new')}) execute function recount_wallet();
create trigger awaited_otherwise after update on funding_requests for each row
  when (${isAwaited('old')} or ${isAwaited('new')}) execute function recount_wallet();
create trigger awaited after insert on balances for each row when (new.available <> 0) execute function recount_wallet();
create trigger awaited_otherwise after update on balances for each row
  when (old.available <> new.available) execute function recount_wallet();

-- For the tables' owner, after requests or wallets were written with triggers off.
create procedure count_awaited_afresh() language sql as $$
  lock table wallets_to_recount, awaited_cash, awaited_days in exclusive mode;
  delete from awaited_cash;
  delete from awaited_days;
  insert into wallets_to_recount (tenant_id, company_id, currency)
  select distinct tenant_id, company_id, currency from funding_requests as r where ${isAwaited('r')};
$$;
revoke execute on routine count_awaited_afresh from public;
call count_awaited_afresh();
`;
