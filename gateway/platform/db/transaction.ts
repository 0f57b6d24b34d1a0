import type { CompiledQuery, DatabaseConnection, QueryResult as Answer } from 'kysely';
import { toWire, type Statement } from './exchange.js';
import type { Connection, QueryResult } from './pool.js';
import type { ReadAhead } from './read-ahead.js';

export type Mode = 'read' | 'write';

/** A query that may wait for the transaction's next round trip. */
export interface Deferred extends CompiledQuery {
  readonly isDeferred?: true;
}

const BEGIN = { read: 'begin isolation level repeatable read read only', write: 'begin' };
/** With JIT, compiling a report's query takes seconds, and running it milliseconds. */
const ENTER = `select set_config('role', $1, true), set_config('crossrate.tenant', $2, true), set_config('jit', 'off', true)`;
const WRITES = ['INSERT', 'UPDATE', 'DELETE', 'MERGE'];
const MOST_HELD = 50;

const ignore = () => undefined;

/**
 * One tenant's transaction, as Kysely's connection. It begins with its first statement, and statements that are asked
 * for together share a round trip.
 */
export class Transaction implements DatabaseConnection {
  private held: Statement[];
  private latest: Promise<unknown> | undefined;
  /** Why nothing more may be sent. Outside the transaction it would run as the owner, who sees every tenant. */
  private refusal: Error | undefined;

  constructor(
    private readonly connection: Connection,
    mode: Mode,
    role: string,
    tenantId: string,
    private readonly readAhead?: ReadAhead,
  ) {
    this.held = [
      { text: BEGIN[mode], values: [] },
      { text: ENTER, values: [role, tenantId] },
    ];
  }

  async executeQuery<Row>(query: Deferred): Promise<Answer<Row>> {
    if (this.refusal) throw this.refusal;
    if (query.isDeferred && this.held.length < MOST_HELD) {
      this.readAhead?.pass(query);
      this.held.push({ text: query.sql, values: query.parameters.map(toWire) });
      return { rows: [] };
    }
    const send = ({ sql, parameters }: CompiledQuery) => this.send(sql, parameters);
    const { command, rowCount, rows } = await (this.readAhead?.ask(query, send) ?? send(query));
    return {
      rows: rows as Row[],
      numAffectedRows: WRITES.includes(command) ? BigInt(rowCount ?? 0) : undefined,
    };
  }

  streamQuery(): never {
    throw new Error('Read a page at a time instead');
  }

  /** Work can outlive its transaction, as the other branches of a failed `Promise.all` do, so this also ends the loan. */
  async commit(): Promise<void> {
    const isUnused = this.latest === undefined && this.held.length === 2;
    const committed = isUnused ? undefined : this.send('commit', []);
    this.refusal = new Error('This transaction has ended');
    await committed;
  }

  /** If the connection is gone, so is the transaction, and the first error is the one to report. */
  async rollBack(): Promise<void> {
    this.refusal = new Error('This transaction has ended');
    if (this.latest === undefined) return;
    await this.latest.catch(ignore);
    await this.connection.query('rollback', []).catch(ignore);
  }

  private send(text: string, values: readonly unknown[]): Promise<QueryResult> {
    if (this.refusal) return Promise.reject(this.refusal);
    // Nobody waits for these, so a caller that forgives its own statement's failure must not go on after theirs.
    for (const each of this.held.splice(0))
      this.connection.query(each.text, each.values).catch((error: Error) => (this.refusal ??= error));
    const sent = this.connection.query(text, values);
    this.latest = sent;
    return sent;
  }
}
