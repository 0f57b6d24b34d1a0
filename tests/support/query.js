import pg from 'pg';

/** The rows of the last statement, on a connection of its own. */
export async function query(url, text) {
  const client = new pg.Client(url);
  await client.connect();
  const results = await client.query(text).finally(() => client.end());
  return [results].flat().at(-1).rows;
}
