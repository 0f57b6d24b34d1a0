import { execFileSync } from 'node:child_process';
import Papa from 'papaparse';
import { expect } from 'vitest';
import { Decimal } from '#shared/money/money';

const partsOf = (file) => file.toString().split('\r\n\r\n');

/** Each row of its table, by its headings. */
export const rowsOfCsv = (file) => Papa.parse(partsOf(file)[0], { header: true, skipEmptyLines: true }).data;

/** The lines that follow the table, with their cells joined by spaces. */
export const summaryOfCsv = (file) =>
  Papa.parse(partsOf(file)[1] ?? '', { skipEmptyLines: true }).data.map((cells) =>
    cells.filter(Boolean).join(' '),
  );

export const textOfPdf = (file) =>
  execFileSync('pdftotext', ['-layout', '-', '-'], { input: file }).toString();

/** In each currency of the client's statement, opening plus movements is the closing balance, which is what the ledger holds. */
export async function expectStatementToTie(desk, companyId, from, to) {
  const query = new URLSearchParams({ companyId, from, to, format: 'csv' });
  const rows = rowsOfCsv(await (await desk.as('admin')).get(`report/statements/file?${query}`));
  const closings = {};
  let running;
  for (const { Type, Currency, Amount, Balance } of rows.filter((row) => row.Balance !== '')) {
    running = Type === 'Opening balance' ? Decimal(Balance) : running.plus(Amount || 0);
    expect(running.eq(Balance), `${Type} ${Amount} ${Currency} leaves ${Balance}`).toBe(true);
    if (Type === 'Closing balance' && !running.eq(0))
      closings[Currency] = Balance.replace('.', '').replace(/^0+/, '');
  }
  const ledger = await desk.query(`
    select currency, sum(minor)::text as minor from postings join tenants on tenants.id = tenant_id
    where company_id = '${companyId}' and (posted_at at time zone time_zone)::date <= '${to}' group by 1 having sum(minor) <> 0`);
  expect(closings).toEqual(Object.fromEntries(ledger.map((row) => [row.currency, row.minor])));
  return rows;
}
