const NO_ACCOUNT = `'00000000-0000-0000-0000-000000000000'::uuid`;

const DAYS = `
  select tenant_id, kind, currency, coalesce(account_id, ${NO_ACCOUNT}) as account_id,
    date_trunc('day', posted_at, 'UTC') + interval '24 hours' as as_of, sum(minor) as moved
  from postings group by 1, 2, 3, 4, 5`;

// Checkpoints take in the total of each kind of wallet, and every past day that had postings gets one.
const checkpoints = `
delete from house_checkpoints;
insert into house_checkpoints (tenant_id, as_of, kind, currency, account_id, minor)
with days as (${DAYS})
select * from (
  select tenant_id, as_of, kind, currency, account_id, sum(moved) over (partition by tenant_id, kind, currency, account_id order by as_of) as minor
  from (select distinct tenant_id, as_of from days) as moments
  join (select distinct tenant_id, kind, currency, account_id from days) as accounts using (tenant_id)
  left join days using (tenant_id, as_of, kind, currency, account_id)
) as running where minor is not null and as_of < least(now(), (select max(posted_at) from transfers)) - interval '1 hour' order by as_of;
create index on house_checkpoints (tenant_id, seq);

create or replace view wrong_checkpoints with (security_invoker) as
  with days as (${DAYS}), saved as (
    select tenant_id, kind, currency, account_id, as_of, coalesce(minor, 0) as minor
    from (select distinct tenant_id, as_of from house_checkpoints) as moments
    join (
      select tenant_id, kind, currency, account_id from days union select tenant_id, kind, currency, account_id from house_checkpoints
    ) as accounts using (tenant_id)
    left join house_checkpoints using (tenant_id, as_of, kind, currency, account_id)
  )
  select * from (
    select tenant_id, kind, currency, as_of, minor,
      coalesce(sum(moved) over (partition by tenant_id, kind, currency, account_id order by as_of), 0) as posted
    from days full join saved using (tenant_id, kind, currency, account_id, as_of)
  ) as compared where minor <> posted;

-- What was dated back, in any time zone.
create index on transfers (tenant_id, posted_at, value_date) where value_date < (posted_at at time zone 'UTC' - interval '12 hours')::date;
create index on transfers (tenant_id, debit_kind, currency);
create index on transfers (tenant_id, credit_kind, currency);

alter table book_days add revenue jsonb;
`;

const HAS_SETTLED = `ROW.timeline @> '[{"step": "settled"}]' or ROW.timeline @> '[{"step": "restated"}]'`;

/** The columns that name the records whose checks read a row, and which rows those checks read. */
const WATCHED: Record<string, readonly [columns: readonly string[], condition?: string]> = {
  conversions: [['id'], HAS_SETTLED],
  payments: [['id'], `ROW.status in ('completed', 'returned')`],
  deposits: [['id', 'debit_file_id']],
  refunds: [['id', 'source_id']],
  debit_files: [['id']],
  goodwill_credits: [['id']],
  manual_journals: [['id']],
  loans: [['id']],
  loan_entries: [['loan_id']],
  impairments: [['id']],
  covers: [['id']],
  trades: [['deal_id'], 'ROW.company_id is null'],
};

const EVENTS = { insert: ['new'], update: ['old', 'new'], delete: ['old'] };

const watching = Object.entries(WATCHED).map(
  ([table, [columns, condition = 'true']]) => `
create function doubt_${table}() returns trigger language plpgsql as $$ begin
  insert into unverified_records (tenant_id, id)
  select distinct coalesce(new.tenant_id, old.tenant_id), id
  from unnest(array[${columns.map((column) => `old.${column}, new.${column}`).join(', ')}]) as id where id is not null;
  return null;
end $$;
${Object.entries(EVENTS)
  .map(
    ([event, rows]) => `
create trigger doubt_${event} after ${event} on ${table} for each row
when (${rows.map((row) => condition.replaceAll('ROW', row)).join(' or ')}) execute function doubt_${table}();`,
  )
  .join('')}`,
);

const rewriting = ['journals', 'transfers', 'wallet_entries', 'house_checkpoints'].map(
  (table) => `
create trigger doubt_ledger after update or delete on ${table} for each row execute function doubt_ledger();
create trigger doubt_truncated after truncate on ${table} execute function doubt_ledger();`,
);

const verified = `
create table verified_ledgers (transfer_seq bigint not null, entry_seq bigint not null, checkpoint_seq bigint not null, sums jsonb not null);
call per_tenant('verified_ledgers', 'select, insert, delete');
alter table verified_ledgers add primary key (tenant_id);

-- It has no key, so that no writer waits for another, and a change during a check is noted afresh.
create table unverified_records (id uuid not null);
call per_tenant('unverified_records', 'select, insert, delete');
${watching.join('')}

-- Once anything that was verified has been rewritten, all of it is verified again.
create function doubt_ledger() returns trigger language plpgsql as $$ begin
  delete from verified_ledgers where tenant_id = coalesce(old.tenant_id, tenant_id);
  return null;
end $$;
${rewriting.join('')}

create index on conversions (tenant_id) where margin_minor <> 0;
`;

export const ledgerCheckpoints = checkpoints + verified;
