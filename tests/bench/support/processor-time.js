// The processor time of a gateway and its connections together. It needs Linux, and a server on this machine.
import fs from 'node:fs/promises';
import pg from 'pg';

const LOOK_EVERY_MS = 1000;

/** Gives `work` a function that runs a task and says how many milliseconds of processor time that took. */
export async function withProcessorTime(databaseUrl, gatewayMs, work) {
  const client = new pg.Client({ connectionString: databaseUrl });
  await client.connect();
  const msByProcess = new Map();

  async function look() {
    const { rows } = await client.query(
      'select pid from pg_stat_activity where datname = current_database() and pid <> pg_backend_pid()',
    );
    for (const { pid } of rows) {
      const figures = await fs.readFile(`/proc/${pid}/schedstat`, 'utf8').catch(() => undefined);
      if (figures) msByProcess.set(pid, Number(figures.split(' ')[0]) / 1e6);
    }
    if (msByProcess.size === 0) throw new Error("The server's processes cannot be seen from here");
  }
  async function totalMs() {
    await look();
    return [...msByProcess.values()].reduce((sum, ms) => sum + ms, await gatewayMs());
  }

  // A connection that closes takes its figure with it.
  const looking = setInterval(look, LOOK_EVERY_MS);
  try {
    return await work(async (task) => {
      const beforeMs = await totalMs();
      await task();
      return (await totalMs()) - beforeMs;
    });
  } finally {
    clearInterval(looking);
    await client.query('select');
    await client.end();
  }
}
