import pg from 'pg';
import type { Logger } from 'pino';
import { Subject } from 'rxjs';
import { OperatorError } from '../operator-error.js';
import { DatabaseAway, type CannotWrite, type Connection, type Pool, type QueryResult } from './pool.js';
import { valueParsers } from './value-parsers.js';
import { noticingWriteFaults } from './write-faults.js';

const MAX_CONNECTIONS = 20;
const RELISTEN_AFTER_MS = 1000;
const MAX_NAMED_STATEMENTS = 500;
const MAX_NAMED_LENGTH = 4000;
/** The SQLSTATEs of a broken connection, and of a server that is stopping or starting. */
const CONNECTION_ENDED = /^(0800|57P0)/;

/** A named statement is parsed once per connection and kept there, so there is a bound on how many get names. */
function statementNamer(): (text: string) => string | undefined {
  const names = new Map<string, string>();
  return (text) => {
    if (!names.has(text) && names.size < MAX_NAMED_STATEMENTS && text.length <= MAX_NAMED_LENGTH)
      names.set(text, `crossrate_${names.size}`);
    return names.get(text);
  };
}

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
  const nameOf = statementNamer();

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
        const name = parameters.length > 0 ? nameOf(text) : undefined;
        try {
          const results: QueryResult | QueryResult[] = await client.query({
            name,
            text,
            values: [...parameters],
          });
          return [results].flat().reduce((_, last) => last);
        } catch (error) {
          if (error instanceof pg.DatabaseError && CONNECTION_ENDED.test(error.code ?? '')) lost.add(client);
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
    reconnect: () => void (current = new WeakSet()),
    isFull: () => false,
    async end() {
      await Promise.all([pool.end(), ...[...listeners].map((client) => client.end())]);
    },
  };
}
