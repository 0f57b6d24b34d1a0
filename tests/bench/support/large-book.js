// The demo, grown into three years of business. Each size is made once, as a template on the benchmarks' server.
import fs from 'node:fs';
import { query } from '../../support/query.js';
import { withDatabase } from './database.js';
import { withSubject } from './subject.js';

export const [TENTH, FULL] = [10, 100];

const NAMES = { 0: 'book_demo', [TENTH]: 'book_tenth', [FULL]: 'book_full' };
const GROW = fs.readFileSync(new URL('large-book.sql', import.meta.url), 'utf8');

const onServer = (text) => query(process.env.TEST_DATABASE_URL, text);
const work = (url, method) => withSubject('large-book-subject.js', [url], (ask) => ask(method));

async function make(url, percent) {
  if (percent === 0) return work(url, 'seed');
  await work(url, 'migrate');
  await query(url, `set book.percent = ${percent}; ${GROW}`);
  await query(url, 'vacuum analyze');
  await work(url, 'closeHistory');
}

/** One that is already on the server is used as it is. It gets its name only when it is whole. */
async function templateOf(percent) {
  const name = NAMES[percent] ?? `book_${percent}`;
  if ((await onServer(`select from pg_database where datname = '${name}'`)).length > 0) return name;
  const template = percent === 0 ? undefined : await templateOf(0);
  await withDatabase(
    async (url) => {
      await make(url, percent);
      await query(url, 'vacuum analyze');
      await onServer(`alter database ${new URL(url).pathname.slice(1)} rename to ${name}`);
    },
    { template },
  );
  return name;
}

/** Gives `work` the address of a copy of the book at this percentage of its full size. At 0 it is the demo alone. */
export async function withLargeBook(percent, work) {
  return withDatabase(work, { template: await templateOf(percent) });
}
