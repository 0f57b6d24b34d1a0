import { AsyncLocalStorage } from 'node:async_hooks';
import { Kysely, sql, type PostgresPool } from 'kysely';
import type { Logger } from 'pino';
import { applicationRoleOf, confineApplicationRole, SHARED_ROLE } from './application-role.js';
import { openEmbeddedPool } from './embedded-pool.js';
import type { Connection, Pool } from './pool.js';
import { openServerPool } from './server-pool.js';
import { camelCaseRows, SnakeCaseDialect } from './snake-case.js';
import type { Sql, Tables } from './tables.js';

export type DatabaseLocation = { readonly url: string } | { readonly dataDir: string };

const BEGIN = { read: 'begin isolation level repeatable read read only', write: 'begin' };

const ENTER_TENANT = 'set local crossrate.tenant';

/** One for the process: each store that was ever used slows every later promise, long after its database has closed. */
const transactions = new AsyncLocalStorage<{ openOn?: Database }>();

export class Database {
  /** As the tables' owner, who sees every tenant. Only for migrations, sign-in, and the platform's own queues. */
  readonly owner: Sql;

  /** The role under which commands and reads run. */
  role = SHARED_ROLE;

  constructor(readonly pool: Pool) {
    const guarded = { connect: () => this.connect(), end: () => Promise.resolve() };
    this.owner = new Kysely<Tables>({
      dialect: new SnakeCaseDialect({ pool: guarded as unknown as PostgresPool }),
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
  transaction<Result>(
    tenantId: string,
    mode: 'read' | 'write',
    work: (tx: Sql) => Promise<Result>,
  ): Promise<Result> {
    return this.owner.connection().execute(async (tx) => {
      const state: { openOn?: Database } = { openOn: this };
      try {
        const enter = sql`set local role ${sql.id(this.role)}; ${sql.raw(ENTER_TENANT)} = ${sql.lit(tenantId)}`;
        await sql`${sql.raw(BEGIN[mode])}; ${enter}`.execute(tx);
        const result = await transactions.run(state, () => work(tx));
        await sql`commit`.execute(tx);
        return result;
      } catch (error) {
        // If the connection is gone, so is the transaction, and the first error is the one to report.
        await sql`rollback`.execute(tx).catch(() => undefined);
        throw error;
      } finally {
        state.openOn = undefined;
      }
    });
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
    return lend(await this.pool.connect());
  }
}

/**
 * Work can outlive its transaction, as the other branches of a failed `Promise.all` do. Its statements would then
 * run as the owner, who sees every tenant, and commit by themselves. So the loan ends with the transaction.
 */
function lend(connection: Connection): Connection {
  let inTenant = false;
  let ended = false;

  return {
    async query(text, parameters) {
      if (ended) throw new Error('This transaction has ended');
      inTenant ||= text.includes(ENTER_TENANT);
      ended = inTenant && (text === 'commit' || text === 'rollback');
      const result = await connection.query(text, parameters);
      // After a failed statement, PostgreSQL answers a commit by rolling back, and calls that no error.
      if (text === 'commit' && result.command === 'ROLLBACK')
        throw new Error('The transaction was rolled back');
      return result;
    },
    release: () => connection.release(),
  };
}
