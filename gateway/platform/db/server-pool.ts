import pg from 'pg';
import type { Logger } from 'pino';
import { Subject } from 'rxjs';
import { OperatorError } from '../operator-error.js';
import { DatabaseAway, type CannotWrite, type Connection, type Pool, type QueryResult } from './pool.js';
import { changesSchema } from './preparing.js';
import { StatementNames } from './server-statements.js';
import { valueParsers } from './value-parsers.js';
import { noticingWriteFaults } from './write-faults.js';

const MAX_CONNECTIONS = 20;
const RELISTEN_AFTER_MS = 1000;
/** The SQLSTATEs of a broken connection, and of a server that is stopping or starting. */
const CONNECTION_ENDED = /^(0800|57P0)/;
/** The SQLSTATE of a kept statement whose table another process has changed. */
const PLAN_OUTDATED = '0A000';

export async function openServerPool(connectionString: string, log: Logger): Promise<Pool> {
  const pool = new pg.Pool({
    connectionString,
    types: valueParsers,
    max: MAX_CONNECTIONS,
    connectionTimeoutMillis: 30_000,
    statement_timeout: 60_000,
    idle_in_transaction_session_timeout: 60_000,
  });
  const logLoss = (err: unknown) => log.warn({ err }, 'A database connection was lost');
  pool.on('error', logLoss);
  const lost = new WeakSet<pg.PoolClient>();
  let current = new WeakSet<pg.PoolClient>();
  pool.on('connect', (client) => {
    current.add(client);
    client.on('error', (error) => {
      lost.add(client);
      logLoss(error);
    });
  });

  try {
    await pool.query('select 1');
  } catch (error) {
    await pool.end();
    throw new OperatorError(
      `Cannot connect to DATABASE_URL: ${error instanceof Error ? error.message : 'no answer'}`,
    );
  }

  const listeners = new Set<pg.Client>();
  const reconnect = () => void (current = new WeakSet());
  const names = new StatementNames(reconnect);

  function listen(channel: string, wake: () => void): void {
    if (pool.ending) return;
    const client = new pg.Client({ connectionString });
    listeners.add(client);
    client.on('notification', wake).on('error', logLoss);
    client.once('end', () => {
      listeners.delete(client);
      setTimeout(() => listen(channel, wake), RELISTEN_AFTER_MS).unref();
    });
    client
      .connect()
      .then(() => client.query(`listen ${client.escapeIdentifier(channel)}`))
      .catch(logLoss);
  }

  async function connect(): Promise<Connection> {
    const client = await pool.connect().catch((error: unknown) => {
      logLoss(error);
      throw new DatabaseAway(error);
    });
    if (!current.has(client)) {
      client.release(true);
      return connect();
    }
    return {
      release: () => client.release(lost.has(client)),
      async query(text, parameters) {
        const name = names.of(text, parameters);
        try {
          const answer: QueryResult | QueryResult[] = await client.query({
            name,
            text,
            values: [...parameters],
          });
          const results = [answer].flat();
          if (results.some(({ command }) => changesSchema(command))) names.forgetAll();
          return results.reduce((_, last) => last);
        } catch (error) {
          const code = (error instanceof pg.DatabaseError && error.code) || '';
          if (CONNECTION_ENDED.test(code)) lost.add(client);
          if (code === PLAN_OUTDATED) names.forgetAll();
          throw lost.has(client) ? new DatabaseAway(error) : error;
        }
      },
    };
  }

  const writeFaults$ = new Subject<CannotWrite>();
  return {
    embedded: false,
    writeFaults$,
    listen,
    connect: async () => noticingWriteFaults(await connect(), (error) => writeFaults$.next(error)),
    reconnect,
    isFull: () => false,
    async end() {
      await Promise.all([pool.end(), ...[...listeners].map((client) => client.end())]);
    },
  };
}
