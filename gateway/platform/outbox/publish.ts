import type { Sql } from '../db/tables.js';
import { writeLater } from '../db/write-later.js';
import type { DomainEvent } from '../events.js';

/** Readers get the events once the transaction commits. Only the tables' owner needs to name the tenant. */
export async function publish(tx: Sql, events: readonly DomainEvent[], tenantId?: string): Promise<void> {
  await writeLater(tx, tx.insertInto('outbox').values({ tenantId, events: JSON.stringify(events) }));
}
