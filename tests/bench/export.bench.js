import { callerFor } from './support/caller.js';
import { query } from '../support/query.js';
import { withDatabase } from './support/database.js';
import { withSubject } from './support/subject.js';

const entriesOf = (currency, rows) => `
  insert into wallet_entries (tenant_id, company_id, currency, minor, balance_minor, cause_kind, cause_id, created_at)
  select 'harbour', (select id from companies where tenant_id = 'harbour' limit 1), '${currency}', n, n, 'bench', gen_random_uuid(), now() - n * interval '1 second'
  from generate_series(1, ${rows}) as n`;

/** In a process of its own, so that neither size inherits the other's heap. */
function peakFor(databaseUrl, currencyCode, rows, format) {
  return withSubject('books-subject.js', [databaseUrl], async (ask) => {
    const call = await callerFor(await ask('url'), 'admin');
    await ask('peakMegabytes');
    const response = await call('POST', 'report/exports', {
      feed: 'transactions',
      filter: { currencyCode },
      format,
    });
    let [bytes, lines] = [0, 0];
    for await (const chunk of response.body) {
      bytes += chunk.length;
      if (format === 'csv') for (const byte of chunk) if (byte === 10) lines++;
    }
    if (format === 'csv' ? lines !== rows + 1 : bytes < rows * 10)
      throw new Error(`The ${format} file is short: ${bytes} bytes`);
    return ask('peakMegabytes');
  });
}

export function measure() {
  return withDatabase(async (url) => {
    await withSubject('books-subject.js', [url], (ask) => ask('url'));
    await query(url, `${entriesOf('USD', 100_000)}; ${entriesOf('EUR', 1_000_000)}; analyze`);
    const figures = [];
    for (const format of ['csv', 'xlsx']) {
      const baseline = { name: '100,000 rows', value: await peakFor(url, 'USD', 100_000, format) };
      const value = await peakFor(url, 'EUR', 1_000_000, format);
      figures.push({
        name: `Peak memory while exporting 1,000,000 rows as ${format.toUpperCase()}`,
        unit: 'MB',
        value,
        baseline,
        target: { ratioAtMost: 1.5 },
      });
    }
    return figures;
  });
}
