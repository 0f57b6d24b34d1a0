import { switchProduct, switchTenant } from '#shared/modules/parties/sign-in/contract';
import { ENDPOINTS } from '#shared/contracts';
import { signOut } from '#shared/modules/parties/identity/contract';
import { convert, IN_THE_US, newClient, pay, SELL_AUD } from '../support/business';

export const PRIVATE = ENDPOINTS.filter((endpoint) => endpoint.access !== 'public');
/** Those that a caller can try one after another. */
export const REPEATABLE = PRIVATE.filter(
  (endpoint) => ![signOut, switchProduct, switchTenant].includes(endpoint),
);

/** A client with open and finished business of each kind. */
export async function busyClient(desk) {
  const client = await newClient(desk, { AUD: '500000', USD: '50000' });
  const { admin, member } = client;
  await convert(admin, '1000');
  await convert(member, '20000');
  await convert(admin, '3000', { settlementType: 'wireTransfer' });
  await pay(admin, '100');
  await pay(member, '20000');
  await pay(admin, '300', { payee: { ...IN_THE_US, type: 'individual', name: 'Tomas Verano' } });
  await admin.post('payment/deposits', { currencyCode: 'AUD', amount: '700' });
  await admin.post('trade/orders', { ...SELL_AUD, amount: '5000', rate: '0.7' });
  await desk.settle();
  return client;
}

export async function tablesWith(desk, ...columns) {
  const rows = await desk.query(`
    select table_name as name from information_schema.columns join information_schema.tables using (table_schema, table_name)
    where table_schema = 'public' and table_type = 'BASE TABLE' and column_name in (${columns.map((each) => `'${each}'`)})
    group by 1 having count(*) = ${columns.length} order by 1`);
  return rows.map((row) => row.name);
}

/** The company's id, and that of its newest record in each status of each table. */
export async function idsOf(desk, companyId) {
  const ids = [companyId];
  for (const table of await tablesWith(desk, 'id', 'company_id')) {
    const rows = await desk.query(`
      select distinct on (to_jsonb(t) ->> 'status') id from ${table} t where company_id = '${companyId}'
      order by to_jsonb(t) ->> 'status', seq desc`);
    ids.push(...rows.map((row) => row.id));
  }
  return ids;
}

/** A digest of each table's matching rows, to show that nothing changed. */
export async function fingerprint(desk, tables, where = 'true') {
  const digests = tables.map(
    (table) =>
      `select '${table}' as name, md5(string_agg(t::text, '' order by t::text)) as digest from ${table} t where ${where}`,
  );
  return desk.query(`${digests.join(' union all ')} order by 1`);
}
