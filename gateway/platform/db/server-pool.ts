import pg from 'pg';
import type { Logger } from 'pino';
import { Subject } from 'rxjs';
import { OperatorError } from '../operator-error.js';
import { exchanging } from './exchange.js';
import { DatabaseAway, type CannotWrite, type Connection, type Pool } from './pool.js';
import { exchangeWith } from './server-exchange.js';
import { Statements } from './statements.js';
import { noticingWriteFaults } from './write-faults.js';

const MAX_CONNECTIONS = 20;
const RELISTEN_AFTER_MS = 1000;
/** The SQLSTATEs of a broken connection, and of a server that is stopping or starting. */
const CONNECTION_ENDED = /^(0800|57P0)/;

export async function openServerPool(connectionString: string, log: Logger): Promise<Pool> {
  const logLoss = (err: unknown) => log.warn({ err }, 'A database connection was lost');
  const lost = new WeakSet<pg.PoolClient>();
  const schema = { changes: 0 };
  let current = new WeakMap<pg.PoolClient, Statements>();

  const poolOf = (max: number) =>
    new pg.Pool({
      connectionString,
      max,
      connectionTimeoutMillis: 30_000,
      statement_timeout: 60_000,
      idle_in_transaction_session_timeout: 60_000,
    })
      .on('error', logLoss)
      .on('connect', (client) => {
        current.set(client, new Statements(schema));
        client.on('error', (error) => {
          lost.add(client);
          logLoss(error);
        });
      });
  const [pool, reserve] = [poolOf(MAX_CONNECTIONS), poolOf(1)];

  try {
    await pool.query('select 1');
  } catch (error) {
    await pool.end();
    throw new OperatorError(
      `Cannot connect to DATABASE_URL: ${error instanceof Error ? error.message : 'no answer'}`,
    );
  }

  const listeners = new Set<pg.Client>();

  function listen(channel: string, wake: (payload?: string) => void): void {
    if (pool.ending) return;
    const client = new pg.Client({ connectionString });
    listeners.add(client);
    client.on('notification', ({ payload }) => wake(payload)).on('error', logLoss);
    client.once('end', () => {
      listeners.delete(client);
      setTimeout(() => listen(channel, wake), RELISTEN_AFTER_MS).unref();
    });
    client
      .connect()
      .then(() => client.query(`listen ${client.escapeIdentifier(channel)}`))
      .catch(logLoss);
  }

  async function connect(from: pg.Pool): Promise<Connection> {
    const client = await from.connect().catch((error: unknown) => {
      logLoss(error);
      throw new DatabaseAway(error);
    });
    const prepared = current.get(client);
    if (!prepared) {
      client.release(true);
      return connect(from);
    }
    return {
      release: () => client.release(lost.has(client)),
      query: exchanging(async (statements) => {
        const { results, fault } = await exchangeWith(client, prepared, statements);
        if (fault instanceof pg.DatabaseError && CONNECTION_ENDED.test(fault.code ?? '')) lost.add(client);
        return { results, fault: fault && lost.has(client) ? new DatabaseAway(fault) : fault };
      }),
    };
  }

  const writeFaults$ = new Subject<CannotWrite>();
  const watched = async (from: pg.Pool) =>
    noticingWriteFaults(await connect(from), (error) => writeFaults$.next(error));
  return {
    embedded: false,
    writeFaults$,
    listen,
    connect: () => watched(pool),
    connectAhead: () => watched(reserve),
    reconnect: () => void (current = new WeakMap()),
    isFull: () => false,
    async end() {
      await Promise.all([pool.end(), reserve.end(), ...[...listeners].map((client) => client.end())]);
    },
  };
}
