const ALL_DATES = `'-infinity'::date`;
const SUMS = ['base_minor', 'counter_minor', 'base_spread_minor', 'counter_spread_minor'];
const each = (say: (column: string) => string) => SUMS.map(say).join(', ');
const COLUMNS = `tenant_id, pair, value_date, first_seq, trades, deals, ${SUMS.join(', ')}`;

const bookView = (name: string, dates: string, valueDate: string) => `
create view ${name} with (security_invoker) as
  select first_seq as seq, pair, ${valueDate} trades as parts, deals, ${SUMS.join(', ')}, 0::bigint as delta_minor
  from trade_sums where value_date ${dates} ${ALL_DATES}
  union all
  select null, pair, ${valueDate} 1, 0, base_minor, counter_minor, 0, 0, delta_minor from option_marks;
grant select on ${name} to crossrate_app;`;

export const tradeSums = `
-- The trades of each pair and value date, and under minus infinity those of all its dates. A sum is the total of its
-- rows: a trade adds to one that nobody else holds, or else starts another, so no deal waits for another.
create table trade_sums (
  pair text not null,
  value_date date not null,
  first_seq bigint not null,
  trades bigint not null,
  deals bigint not null,
  ${each((column) => `${column} numeric not null`)}
) with (fillfactor = 70);
call per_tenant('trade_sums', 'select');
alter table trade_sums add primary key (seq);
create index on trade_sums (tenant_id, value_date, pair);

create function add_to_trade_sums() returns trigger language plpgsql security definer set search_path = public, pg_temp as $$
declare
  day date;
  is_deal integer := (new.company_id is not null)::integer;
begin
  foreach day in array array[new.value_date, ${ALL_DATES}] loop
    update trade_sums set first_seq = least(first_seq, new.seq), trades = trades + 1, deals = deals + is_deal,
      ${each((column) => `${column} = ${column} + new.${column}`)}
    where seq = (
      select seq from trade_sums where tenant_id = new.tenant_id and value_date = day and pair = new.pair
      limit 1 for update skip locked);
    if not found then
      insert into trade_sums (${COLUMNS})
      values (new.tenant_id, new.pair, day, new.seq, 1, is_deal, ${each((column) => `new.${column}`)});
    end if;
  end loop;
  return null;
end $$;
create trigger sums after insert on trades for each row execute function add_to_trade_sums();

-- For the tables' owner, after trades were written with triggers off.
create procedure sum_trades_afresh() language sql as $$
  lock table trades in share mode;
  delete from trade_sums;
  insert into trade_sums (${COLUMNS})
  select tenant_id, pair, coalesce(value_date, ${ALL_DATES}), min(seq), count(*), count(company_id), ${each((column) => `sum(${column})`)}
  from trades group by tenant_id, pair, rollup (value_date);
$$;
revoke execute on routine add_to_trade_sums, sum_trades_afresh from public;
call sum_trades_afresh();

drop view book;
${bookView('book', '>', 'value_date,')}
${bookView('whole_book', '=', '')}
`;
