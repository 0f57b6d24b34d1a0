import { query } from '../../support/query.js';

let made = 0;

/** Gives `work` the address of a new database on the benchmarks' server, and drops it afterwards. */
export async function withDatabase(work, { template } = {}) {
  const serverUrl = process.env.TEST_DATABASE_URL;
  if (!serverUrl) throw new Error('This benchmark needs PostgreSQL. Run it with `npm run bench`.');
  const name = `crossrate_bench_${process.pid}_${made++}`;
  await query(
    serverUrl,
    `create database ${name} ${template ? `template ${template} strategy file_copy` : ''}`,
  );
  try {
    return await work(Object.assign(new URL(serverUrl), { pathname: name }).href);
  } finally {
    await query(serverUrl, `drop database if exists ${name} with (force)`);
  }
}
