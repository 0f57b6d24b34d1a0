import { query } from '../../support/query.js';

/** Gives `work` the address of a new database on the benchmarks' server, and drops it afterwards. */
export async function withDatabase(work) {
  const serverUrl = process.env.TEST_DATABASE_URL;
  if (!serverUrl) throw new Error('This benchmark needs PostgreSQL. Run it with `npm run bench`.');
  const name = `crossrate_bench_${process.pid}`;
  await query(serverUrl, `create database ${name}`);
  try {
    return await work(Object.assign(new URL(serverUrl), { pathname: name }).href);
  } finally {
    await query(serverUrl, `drop database ${name} with (force)`);
  }
}
