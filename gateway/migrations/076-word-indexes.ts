/** For each long list: its own searched texts, and whether a word in its client's name finds a row too. */
const LISTS: Record<string, readonly [texts: readonly string[], byClient?: true]> = {
  conversions: [['reference_no', 'pair'], true],
  orders: [['reference_no', 'pair'], true],
  payments: [['reference_no', 'reference', 'invoice_number', `payee ->> 'name'`], true],
  deposits: [['reference_no', 'currency', 'payer_name'], true],
  statement_lines: [['description', 'reference', 'counterparty']],
  matches: [['reference', 'reason', 'proposed_by']],
  reportable_transfers: [['reference_no', `details ->> 'payerName'`, `details ->> 'payeeName'`]],
};

const joined = (texts: readonly string[]) => texts.map((text) => `coalesce(${text}, '')`).join(` || ' ' || `);

const indexes = Object.entries({ ...LISTS, companies: [['name']] as const }).map(
  ([table, [texts]]) => `
  execute format($sql$create index on ${table} using gin ((${joined(texts)}) %s.gin_trgm_ops) with (gin_pending_list_limit = 256)$sql$, home);`,
);

const through = (table: string, column: string, parents: string, condition: string) => `
      owners := array(select id from ${parents} where tenant_id = tenant and (${condition}));
      return query select id from ${table} where ${column} = any(owners) limit most;`;

const branches = Object.entries(LISTS).map(
  ([table, [texts, byClient]]) => `
    when '${table}' then
      return query select id from ${table} where tenant_id = tenant and ${joined(texts)} ilike pattern limit most;
      ${byClient ? through(table, 'company_id', 'companies', `${joined(['name'])} ilike pattern`) : ''}
      ${table === 'reportable_transfers' ? through(table, 'report_id', 'transfer_reports', 'reference_no ilike pattern or receipt_no ilike pattern') : ''}`,
);

export const wordIndexes = `
-- A server without the extension still upgrades, and its searches scan.
do $$
declare home text;
begin
  create extension if not exists pg_trgm;
  home := (select extnamespace::regnamespace::text from pg_extension where extname = 'pg_trgm');
  ${indexes.join('')}
exception when insufficient_privilege or undefined_file or feature_not_supported then
  raise warning 'Searches have no index: %', sqlerrm;
end $$;

-- Row-level security keeps ilike from any index, so this has the owner's rights, and keeps to the tenant by itself.
create function ids_with_words(list text, pattern text, most integer) returns setof uuid language plpgsql stable
security definer set search_path = public, pg_temp set plan_cache_mode = force_custom_plan as $$
declare
  tenant text := current_setting('crossrate.tenant');
  owners uuid[];
begin
  case list ${branches.join('')}
  end case;
end $$;
revoke execute on function ids_with_words from public;
grant execute on function ids_with_words to crossrate_app;
analyze companies, ${Object.keys(LISTS).join(', ')};

-- Stored uncompressed, so that a few bytes of the masks can be read without the rest.
create table audit_segments (segment integer not null, first_seqs bigint[] not null, last_seqs bigint[] not null, masks bytea not null);
alter table audit_segments alter masks set storage external;
call per_tenant('audit_segments', 'select, insert, update');
alter table audit_segments add primary key (tenant_id, segment);
`;
