import { AsyncLocalStorage } from 'node:async_hooks';
import { DefaultQueryExecutor, DummyDriver, Kysely, type Dialect, type PostgresPool } from 'kysely';
import type { Logger } from 'pino';
import { applicationRoleOf, confineApplicationRole, SHARED_ROLE } from './application-role.js';
import { openEmbeddedPool } from './embedded-pool.js';
import type { Connection, Pool } from './pool.js';
import type { ReadAhead } from './read-ahead.js';
import { openServerPool } from './server-pool.js';
import { camelCaseRows, SnakeCaseDialect } from './snake-case.js';
import type { Sql, Tables } from './tables.js';
import { Transaction, type Mode } from './transaction.js';

export type DatabaseLocation = { readonly url: string } | { readonly dataDir: string };

/** One for the process: each store that was ever used slows every later promise, long after its database has closed. */
const transactions = new AsyncLocalStorage<{ openOn?: Database }>();

const dialectOver = (connect: () => Promise<Connection>) =>
  new SnakeCaseDialect({ pool: { connect, end: () => Promise.resolve() } as unknown as PostgresPool });

export class Database {
  /** As the tables' owner, who sees every tenant. Only for migrations, sign-in, and the platform's own queues. */
  readonly owner: Sql;

  /** The same, for the outbox alone, which must keep up with commands however many are waiting. */
  readonly ahead: Sql;

  /** The role under which commands and reads run. */
  role = SHARED_ROLE;

  private readonly dialect: Dialect;

  constructor(readonly pool: Pool) {
    this.dialect = dialectOver(() => this.connect());
    this.owner = new Kysely<Tables>({ dialect: this.dialect, plugins: [camelCaseRows] });
    this.ahead = new Kysely<Tables>({
      dialect: dialectOver(() => pool.connectAhead()),
      plugins: [camelCaseRows],
    });
  }

  static async open(location: DatabaseLocation, log: Logger): Promise<Database> {
    if ('dataDir' in location) return new Database(await openEmbeddedPool(location.dataDir));
    const database = new Database(await openServerPool(location.url, log));
    database.role = await applicationRoleOf(database.owner);
    return database;
  }

  /** Keeps other installations on the server out. Call it after anything that grants to `crossrate_app`. */
  async confine(): Promise<void> {
    if (this.pool.embedded) return;
    await confineApplicationRole(this.owner);
    this.role = await applicationRoleOf(this.owner);
  }

  /** Runs under a role that row-level security binds to this tenant. A read sees one consistent moment. */
  async transaction<Result>(
    tenantId: string,
    mode: Mode,
    work: (tx: Sql) => Promise<Result>,
    readAhead?: ReadAhead,
  ): Promise<Result> {
    const connection = await this.connect();
    const transaction = new Transaction(connection, mode, this.role, tenantId, readAhead);
    const state: { openOn?: Database } = { openOn: this };
    try {
      const result = await transactions.run(state, () => work(this.sqlOver(transaction)));
      await transaction.commit();
      return result;
    } catch (error) {
      await transaction.rollBack();
      throw error;
    } finally {
      state.openOn = undefined;
      connection.release();
    }
  }

  close(): Promise<void> {
    return this.pool.end();
  }

  async connect(): Promise<Connection> {
    if (transactions.getStore()?.openOn === this) {
      throw new Error(
        'A second connection was asked for inside a transaction, which would wait for ever. Use `tx`.',
      );
    }
    return refusingFalseCommits(await this.pool.connect());
  }

  /** Kysely's own connections wait for each answer before they send the next statement. */
  private sqlOver(transaction: Transaction): Sql {
    const { dialect } = this;
    const executor = new DefaultQueryExecutor(
      dialect.createQueryCompiler(),
      dialect.createAdapter(),
      { provideConnection: (use) => use(transaction) },
      [camelCaseRows],
    );
    return new Kysely<Tables>({ config: { dialect }, dialect, driver: new DummyDriver(), executor });
  }
}

/** After a failed statement, PostgreSQL answers a commit by rolling back, and calls that no error. */
function refusingFalseCommits(connection: Connection): Connection {
  async function commit() {
    const result = await connection.query('commit', []);
    if (result.command === 'ROLLBACK') throw new Error('The transaction was rolled back');
    return result;
  }
  return {
    query: (text, parameters) => (text === 'commit' ? commit() : connection.query(text, parameters)),
    release: () => connection.release(),
  };
}
