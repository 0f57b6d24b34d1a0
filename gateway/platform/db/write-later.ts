import type { Compilable, RawBuilder } from 'kysely';
import type { Sql } from './tables.js';
import type { Deferred } from './transaction.js';

/**
 * For a write whose result and errors are of no use to its caller. It travels with the transaction's next statement,
 * or with its commit, and always in order, so whatever is read later sees it. If it fails, the transaction does.
 */
export async function writeLater(tx: Sql, write: Compilable | RawBuilder<unknown>): Promise<void> {
  const query: Deferred = { ...write.compile(tx), isDeferred: true };
  await tx.executeQuery(query);
}
