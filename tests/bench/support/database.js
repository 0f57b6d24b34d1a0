import pg from 'pg';

/** Gives `work` the address of a new database on the benchmarks' server, and drops it afterwards. */
export async function withDatabase(work) {
  const serverUrl = process.env.TEST_DATABASE_URL;
  if (!serverUrl) throw new Error('This benchmark needs PostgreSQL. Run it with `npm run bench`.');
  const server = new pg.Client(serverUrl);
  await server.connect();
  const name = `crossrate_bench_${process.pid}`;
  await server.query(`create database ${name}`);
  try {
    return await work(Object.assign(new URL(serverUrl), { pathname: name }).href);
  } finally {
    await server.query(`drop database ${name} with (force)`).finally(() => server.end());
  }
}

/** As the tables' owner. Gives the rows of the last statement. */
export async function query(url, text) {
  const client = new pg.Client(url);
  await client.connect();
  const results = await client.query(text).finally(() => client.end());
  return [results].flat().at(-1).rows;
}
