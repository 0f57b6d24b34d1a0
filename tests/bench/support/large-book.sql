-- Grows the demo's tenant `harbour` into three years of business. `book.percent` is the size. At 100 there are 2,000
-- clients, 500,000 settled spots, 20,000 open forwards, 100,000 deposits, 100,000 payments and 2,000,000 audit entries.
-- Triggers are off, so whatever they keep up is filled at the end.
set session_replication_role = replica;
set maintenance_work_mem = '512MB';
set work_mem = '256MB';
set max_parallel_maintenance_workers = 0;
set jit = off;
set crossrate.tenant = 'harbour';
set time zone 'Australia/Sydney';
select setseed(0.42);

create function pg_temp.times(count int) returns int language sql stable
  return count * current_setting('book.percent')::int;

-- Building an index afresh is many times quicker than keeping it up.
create temp table dropped as
select indexrelid::regclass::text as name, pg_get_indexdef(indexrelid) as definition from pg_index
where not indisunique and indrelid::regclass::text in (
  'conversions', 'trades', 'transfers', 'wallet_entries', 'deposits', 'payments', 'audit_log', 'book_entries',
  'statement_lines', 'matches', 'reportable_transfers', 'limit_usage');
do $$ begin execute (select string_agg('drop index ' || name, ';') from dropped); end $$;

-- Copies the first row that meets `model`, once for each row `s` of `source`, with the columns in `varied` replaced.
create function pg_temp.copy(target regclass, model text, source text, varied jsonb) returns void language plpgsql as $$
begin
  execute (
    select format(
      'insert into %1$s (%2$s) select %3$s from %4$s as s, (select * from %1$s where tenant_id = ''harbour'' and %5$s order by seq limit 1) as m',
      target, string_agg(quote_ident(attname), ',' order by attnum),
      string_agg(coalesce(varied ->> attname::text, 'm.' || quote_ident(attname)), ',' order by attnum), source, model)
    from pg_attribute where attrelid = target and attnum > 0 and not attisdropped and attgenerated = '' and attname <> 'seq');
end $$;

-- Clients. Trader 0 is the biggest, and the one a quarter down the list is as busy at every size.
create temp table clients as
select n, gen_random_uuid() as id, 0.985 + random() * 0.03 as luck from generate_series(0, pg_temp.times(20) - 1) as n;
select pg_temp.copy('companies', $$status = 'active' and category = 'enterprise'$$, 'clients', $${
  "id": "s.id", "name": "'Trader ' || s.n || ' Pty Ltd'", "reference_no": "'CL-X' || s.n", "created_at": "now() - interval '1100 days'"}$$);

create temp table people as
select gen_random_uuid() as id, clients.id as company_id, username
from clients join (values (0, 'biggest'), (pg_temp.times(5), 'typical')) as named (n, username) using (n);
select pg_temp.copy('users', $$username = 'client.admin'$$, 'people', $${
  "id": "s.id", "username": "s.username", "email": "s.username || '@example.com'", "last_company_id": "s.company_id"}$$);
select pg_temp.copy('memberships', $$user_id in (select id from users where username = 'client.admin')$$, 'people', $${
  "id": "s.id", "user_id": "s.id", "company_id": "s.company_id"}$$);

-- Deals. Each sells AUD, at the demo's closing rate and its client's luck.
create temp table prices as
select row_number() over (order by currency) - 1 as k, currency, pair, left(pair, 3) = 'AUD' as is_aud_base,
  case when left(pair, 3) = 'AUD' then mid else 1 / mid end as per_aud
from (select market from closing_markets where tenant_id = 'harbour' order by day desc limit 1) as latest,
  unnest(array['USD', 'EUR', 'GBP', 'SGD']) as currency,
  lateral (select market #>> array['rates', currency, 'currencyPair'] as pair, (market #>> array['rates', currency, 'mid'])::numeric as mid) as rate;

create temp table deals as
select drawn.n, gen_random_uuid() as id, clients.id as company_id, pair, currency, is_aud_base, is_forward, sell,
  (sell * per_aud * luck)::bigint as buy,
  round((case when is_aud_base then per_aud * luck else 1 / (per_aud * luck) end)::numeric, 5) as rate,
  date_trunc('second', now() - interval '2 days' - case when is_forward then random() * interval '60 days'
    else interval '1095 days' * (1 - drawn.n::float / pg_temp.times(5000)) end) as at,
  current_date + 14 + (random() * 340)::int as value_date
from (
  select n, is_forward, (100000 + random() * 4000000)::bigint as sell,
    floor(pg_temp.times(20) * power(random(), case when is_forward then 1 else 2 end))::int as client
  from generate_series(1, pg_temp.times(5200)) as n, lateral (select n > pg_temp.times(5000) as is_forward) as kind
) as drawn join clients on clients.n = client join prices on k = drawn.n % 4 order by drawn.n;
update deals set value_date = case when not is_forward then at::date when extract(isodow from value_date) > 5 then value_date + 2 else value_date end;

create temp table terms as select $${
  "id": "s.id", "family_id": "s.id", "parent_id": "null", "company_id": "s.company_id", "reference_no": "'CV-X' || s.n",
  "pair": "s.pair", "sell_currency": "'AUD'", "sell_minor": "s.sell", "buy_currency": "s.currency", "buy_minor": "s.buy",
  "rate": "s.rate", "cost_rate": "s.rate", "trade_date": "s.at::date", "settlement_date": "s.value_date", "original_date": "s.value_date",
  "margin_currency": "'AUD'", "margin_minor": "0", "past_market": "null",
  "created_at": "s.at", "dealt_at": "s.at", "ended_at": "case when not s.is_forward then s.at end"}$$::jsonb as varied;
select pg_temp.copy('conversions',
  $$status = 'completed' and type = 'spot' and settlement_type = 'eWallet' and order_id is null and option_id is null and parent_id is null$$,
  '(select * from deals where not is_forward order by n)', varied) from terms;
select pg_temp.copy('conversions',
  $$status = 'processing' and type = 'forward' and not funded and amendment is null and option_id is null and order_id is null$$,
  '(select * from deals where is_forward order by n)', varied) from terms;

insert into trades (deal_id, batch_id, company_id, pair, value_date, created_at, base_minor, counter_minor, base_spread_minor, counter_spread_minor)
select id, id, company_id, pair, value_date, at,
  case when is_aud_base then sell - sell / 500 else -buy end, case when is_aud_base then -buy else sell - sell / 500 end,
  case when is_aud_base then sell / 500 else 0 end, case when is_aud_base then 0 else sell / 500 end
from deals order by n;
insert into funding_requests (id, company_id, owner_kind, owner_id, currency, minor, status, due_date, created_at, opens_on)
select id, company_id, 'conversion', id, 'AUD', sell, case when is_forward then 'open' else 'spent' end, value_date, at,
  case when is_forward then value_date - 5 end from deals order by n;
insert into limit_usage (subject_id, company_id, kind, day, aud_minor, unsettled, hidden)
select id, company_id, 'conversion', at::date, sell, is_forward, false from deals order by n;

-- One deposit for each five deals of a client, with 1,000 to spare, and a payment of every fifth deal's proceeds.
create temp table moved as
select gen_random_uuid() as journal_id, cause.*,
  (select id from capital_accounts as a where (tenant_id, a.currency, purpose) = ('harbour', cause.currency, 'clientMoney') order by seq limit 1) as account_id
from (
  select 'conversion' as kind, 'settled' as step, n, id, company_id, at, currency, sell, buy from deals where not is_forward
  union all
  select 'deposit', 'credited', min(n), gen_random_uuid(), company_id, min(at) - interval '1 second', 'AUD', 0, sum(sell)::bigint + 100000
  from (select *, (row_number() over (partition by company_id order by n) - 1) / 5 as five from deals where not is_forward) as counted
  group by company_id, five
  union all
  select 'payment', 'completed', n, gen_random_uuid(), company_id, at + interval '1 second', currency, 0, buy from deals where not is_forward and n % 5 = 0
) as cause order by at;
create temp table banked as
select *, case kind when 'deposit' then buy else -buy end as minor, case kind when 'deposit' then 'DP-X' else 'PY-X' end || n as reference
from moved where kind <> 'conversion' order by at;

select pg_temp.copy('deposits', $$status = 'completed' and method = 'wireTransfer' and refunded_minor = 0 and adjusted_minor = 0 and review is null$$,
  $$(select * from banked where kind = 'deposit')$$, $${
  "id": "s.id", "company_id": "s.company_id", "reference_no": "s.reference", "bank_reference": "'X' || s.n", "currency": "s.currency",
  "minor": "s.buy", "announced_minor": "s.buy", "arrived_minor": "s.buy", "account_id": "s.account_id", "created_at": "s.at"}$$);
select pg_temp.copy('payments', $$status = 'completed' and currency = 'USD' and batch_id is null and sources = '[]'$$,
  $$(select * from banked where kind = 'payment')$$, $${
  "id": "s.id", "company_id": "s.company_id", "reference_no": "s.reference", "bank_reference": "s.reference || '-1'", "currency": "s.currency",
  "minor": "s.buy", "fee_minor": "0", "uetr": "s.id", "account_id": "s.account_id", "created_at": "s.at", "send_date": "s.at::date"}$$);

-- The ledger. The demo's closed days are undone, to be worked out and closed again over the whole history.
delete from transfers where journal_id in (select id from journals where tenant_id = 'harbour' and cause_kind = 'dayEnd');
delete from journals where tenant_id = 'harbour' and cause_kind = 'dayEnd';
delete from closed_days where tenant_id = 'harbour';
delete from book_days where tenant_id = 'harbour';
delete from house_checkpoints where tenant_id = 'harbour';
delete from verified_ledgers where tenant_id = 'harbour';

insert into journals (id, cause_kind, cause_id, cause_step, posted_at, value_date) select journal_id, kind, id, step, at, at::date from moved;
insert into transfers (journal_id, debit_kind, debit_company_id, debit_account_id, credit_kind, credit_company_id, credit_account_id, currency, minor, posted_at, value_date)
select journal_id, debit, case debit when 'available' then company_id end, case debit when 'bank' then account_id end,
  credit, case credit when 'available' then company_id end, case credit when 'bank' then account_id end, leg.currency, minor, at, at::date
from moved, lateral (values
  ('conversion', 'available', 'position', 'AUD', sell),
  ('conversion', 'position', 'available', currency, buy),
  ('conversion', 'position', 'spreadRevenue', 'AUD', sell / 500),
  ('deposit', 'bank', 'available', currency, buy),
  ('payment', 'available', 'bank', currency, buy)
) as leg (kind, debit, credit, currency, minor) where leg.kind = moved.kind;
insert into wallet_entries (company_id, currency, minor, balance_minor, cause_kind, cause_id, cause_step, created_at)
select company_id, leg.currency, minor, sum(minor) over (partition by company_id, leg.currency order by at rows unbounded preceding), moved.kind, id, step, at
from moved, lateral (values ('conversion', 'AUD', -sell), ('conversion', currency, buy), ('deposit', currency, buy), ('payment', currency, -buy))
  as leg (kind, currency, minor) where leg.kind = moved.kind order by at;
insert into balances (company_id, currency, available)
select company_id, currency, sum(minor) from wallet_entries where company_id in (select id from clients) group by 1, 2;

insert into closing_markets (day, ends_at, market)
select earlier, ends.at, market || jsonb_build_object('day', earlier, 'endsAt', ends.text, 'asAt', ends.text)
from (select day, market from closing_markets where tenant_id = 'harbour' order by day limit 1) as first,
  lateral (select day - back as earlier from generate_series(1, day - (select min(at)::date from moved)) as back) as days,
  lateral (select at, to_char(at at time zone 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"') as text from cast(earlier + 1 as timestamptz) as at) as ends;

-- History is already reconciled and reported, so that no schedule has a backlog.
select pg_temp.copy('book_entries', $$status = 'matched' and cause_kind = 'deposit'$$, 'banked', $${
  "id": "s.journal_id", "match_id": "s.journal_id", "cause_kind": "s.kind", "cause_id": "s.id", "cause_step": "s.step", "notice_reference": "null",
  "currency": "s.currency", "minor": "s.minor", "account_id": "s.account_id", "posted_at": "s.at", "value_date": "s.at::date"}$$);
select pg_temp.copy('statement_lines', $$status = 'matched' and is_witnessed and repeats is null$$, 'banked', $${
  "id": "s.journal_id", "match_id": "s.journal_id", "account_id": "s.account_id", "day": "s.at::date", "value_date": "s.at::date",
  "currency": "s.currency", "minor": "s.minor", "reference": "s.reference", "description": "s.reference", "bank_reference": "s.reference",
  "credit_reference": "case when s.minor > 0 then s.reference end", "notice_reference": "case when s.minor > 0 then s.reference end"}$$);
select pg_temp.copy('matches', $$status = 'matched' and how = 'automatic' and bank_minor = book_minor$$, 'banked', $${
  "id": "s.journal_id", "reference": "s.reference", "account_id": "s.account_id", "currency": "s.currency", "bank_minor": "s.minor",
  "book_minor": "s.minor", "bank_date": "s.at::date", "book_date": "s.at::date", "created_at": "s.at"}$$);
select pg_temp.copy('reportable_transfers', $$status = 'excluded'$$, 'banked', $${
  "id": "s.journal_id", "reference_no": "s.reference", "moved_on": "s.at::date", "created_at": "s.at"}$$);

create temp table daily as select account_id, at::date as day, sum(minor) as minor from banked group by 1, 2;
create function pg_temp.banked_by(account uuid, last date) returns bigint language sql stable
  as 'select coalesce(sum(minor), 0) from daily where account_id = account and day <= last';
update bank_statements set opening_minor = opening_minor + pg_temp.banked_by(account_id, from_day - 1),
  closing_minor = closing_minor + pg_temp.banked_by(account_id, to_day);
update capital_accounts set closing_minor = closing_minor + pg_temp.banked_by(id, closing_date),
  balance_minor = balance_minor + pg_temp.banked_by(id, 'infinity'),
  balance_date = greatest(balance_date, (select max(day) from daily where account_id = id))
where id in (select account_id from daily);

-- The audit log repeats the demo's entries, in one chain.
select seal_audit_log(100000);
create temp table models as
select row_number() over (order by seq) - 1 as k, actor_id, actor_name, action, outcome, details,
  substr(jsonb_build_array(actor_id, actor_name, action, outcome, details)::text, 2) as tail
from audit_log where tenant_id = 'harbour';
create function pg_temp.chain(total int) returns table (k int, place bigint, seconds bigint, link text) language plpgsql as $$
declare
  tails text[] := array(select tail from models order by models.k);
  start bigint := extract(epoch from now() - interval '1096 days');
begin
  select position, hash into place, link from audit_heads where tenant_id = 'harbour';
  for n in 1..total loop
    k := n % cardinality(tails);
    place := place + 1;
    seconds := start + n::bigint * 1095 * 86400 / total;
    link := encode(sha256(convert_to(format('%s["harbour", %s, %s, %s', link, place, seconds * 1000000, tails[k + 1]), 'UTF8')), 'hex');
    return next;
  end loop;
  update audit_heads set position = place, hash = link where tenant_id = 'harbour';
end $$;
analyze models;
set enable_mergejoin = off;
insert into audit_log (at, actor_id, actor_name, action, outcome, details, id, position, hash)
select to_timestamp(seconds), actor_id, actor_name, action, outcome, details, gen_random_uuid(), place, link
from pg_temp.chain(pg_temp.times(20000)) join models using (k);
reset enable_mergejoin;

do $$ begin execute (select string_agg(definition, ';') from dropped); end $$;

-- Running figures.
call sum_trades_afresh();
call sum_settled_covers_afresh();
call count_awaited_afresh();
insert into house_checkpoints (as_of, kind, currency, account_id, minor)
with days as (
  select date_trunc('day', posted_at, 'UTC') + interval '24 hours' as as_of, kind, currency,
    coalesce(account_id, '00000000-0000-0000-0000-000000000000') as account_id, sum(minor) as minor
  from postings where tenant_id = 'harbour' group by 1, 2, 3, 4
)
select * from (
  select as_of, kind, currency, account_id, sum(minor) over (partition by kind, currency, account_id order by as_of) as minor
  from (select distinct as_of from days) as moments cross join (select distinct kind, currency, account_id from days) as accounts
  left join days using (as_of, kind, currency, account_id)
) as running where minor is not null and as_of < now() - interval '1 hour';
