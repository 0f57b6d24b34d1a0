// Years of business, made by copying the demo's finished records with new owners, amounts and dates.
import { query } from '../../support/query.js';

const COMPANIES = 100;
const AMOUNT = '(1 + random() * 1e8)::bigint';
const VARIED = {
  id: 'new_id',
  family_id: 'new_id',
  parent_id: 'null',
  company_id: `owners[1 + n % ${COMPANIES}]`,
  reference_no: `left(reference_no, 3) || n`,
  minor: AMOUNT,
  sell_minor: AMOUNT,
  buy_minor: AMOUNT,
  rate: 'round(rate * (0.9 + random() / 5)::numeric, 5)',
  settlement_date: 'settlement_date - (random() * 2000)::int',
  created_at: `created_at - n * interval '1 minute'`,
};

/** An insert of copies of the rows of `from`. A column that must be unique, and is not varied, is left empty. */
async function copyOf(url, table, varied, from) {
  const columns = await query(
    url,
    `select attname as name, not attnotnull and exists (
       select from pg_index where indrelid = attrelid and indisunique and attnum = any(indkey)) as is_left_empty
     from pg_attribute where attrelid = '${table}'::regclass and attnum > 0 and not attisdropped and attname <> 'seq'`,
  );
  const values = columns.map(
    ({ name, is_left_empty }) => varied[name] ?? (is_left_empty ? 'null' : `"${name}"`),
  );
  return `insert into ${table} (${columns.map(({ name }) => `"${name}"`)}) select ${values} from ${from}`;
}

export async function addCompanies(url) {
  const from = `(select * from companies where tenant_id = 'harbour' order by seq limit 1) as model,
    generate_series(1, ${COMPANIES} - (select count(*)::int from companies where tenant_id = 'harbour')) as n`;
  const varied = { id: 'gen_random_uuid()', name: `'Trader ' || n`, reference_no: `'CL-' || n` };
  await query(url, await copyOf(url, 'companies', varied, from));
}

/** Indexes are built afresh, which is many times quicker than keeping them up. */
export async function growTable(url, { table, ended }, size) {
  const indexes = await query(
    url,
    `select indexrelid::regclass as name, pg_get_indexdef(indexrelid) as definition from pg_index
     where indrelid = '${table}'::regclass and not indisunique`,
  );
  const from = `(
    select n, gen_random_uuid() as new_id, 1 + (random() * ((select count(*) from models) - 1))::int as model
    from generate_series((select count(*)::int + 1 from ${table}), ${size}) as n) as copies
    join models using (model), (select array_agg(id) as owners from companies where tenant_id = 'harbour') as clients`;
  const isModel = ended ? `status in (${ended.map((status) => `'${status}'`)})` : 'true';
  await query(
    url,
    `set session_replication_role = replica; set maintenance_work_mem = '256MB';
     create temporary table models as select row_number() over () as model, * from (
       select * from ${table} where tenant_id = 'harbour' and ${isModel} order by seq limit 100) as oldest;
     analyze models;
     ${indexes.map(({ name }) => `drop index ${name};`).join('')}
     ${await copyOf(url, table, VARIED, from)};
     ${indexes.map(({ definition }) => `${definition};`).join('')}`,
  );
  await query(url, `vacuum analyze ${table}, companies`);
  await query(url, 'checkpoint');
}
