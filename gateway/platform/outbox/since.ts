import { sql } from 'kysely';
import type { Sql } from '../db/tables.js';
import type { DomainEvent } from '../events.js';

/** Fewer than pruning keeps, so a reader that is within it has lost none. */
const MOST_COMMITS = 5000;

/**
 * The events of each commit that this transaction sees and that comes after the position, numbered or not. Undefined
 * when there are so many that the reader should start afresh.
 */
export async function eventsSince(tx: Sql, position: number): Promise<DomainEvent[] | undefined> {
  const most = sql.lit(MOST_COMMITS);
  const { rows } = await sql<{ events: DomainEvent[] }>`
    (select events from outbox where position > ${position} order by position limit ${most})
    union all (select events from outbox where position is null order by seq limit ${most})`.execute(tx);
  return rows.length < MOST_COMMITS ? rows.flatMap(({ events }) => events) : undefined;
}
