// A backup does not know what went to the bank after it was made, so what it left unfinished could go twice.
import { sql, type Expression, type RawBuilder } from 'kysely';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import type { Sql, TableOf } from '#gateway/platform/db/tables';

declare module '#gateway/platform/db/tables' {
  interface Tables {
    /** The id is that of a payment, a batch, a refund or a direct debit. */
    restoredItems: TableOf<{ id: string; atBank: boolean }>;
  }
}

/** For a query: whether the record that one of these columns names still waits to be compared with the bank. */
export function awaitsComparison(...idColumns: string[]): RawBuilder<boolean> {
  const ids = sql.join(idColumns.map((column) => sql.ref(column)));
  return sql<boolean>`exists (select from restored_items where restored_items.id in (${ids}))`;
}

export function restoredItem({ tx }: ReadContext, id: string): Promise<{ atBank: boolean } | undefined> {
  return tx.selectFrom('restoredItems').select('atBank').where('id', '=', id).executeTakeFirst();
}

/** In every tenant, with no gateway running. `records` gives each one's `tenant_id` and `id`. */
export async function holdRestored(owner: Sql, records: Expression<unknown>): Promise<void> {
  await sql`insert into restored_items (tenant_id, id) ${records} on conflict do nothing`.execute(owner);
}

export async function setAtBank(context: CommandContext, id: string, atBank: boolean): Promise<void> {
  await context.tx.updateTable('restoredItems').set({ atBank }).where('id', '=', id).execute();
  context.changed({ type: 'restore.marked', id, staffOnly: true, after: { atBank } });
}

/** Lets go of those that the bank does not have, and gives their ids. */
export async function releaseRestored({ tx }: CommandContext, ids: readonly string[]): Promise<string[]> {
  const released = await tx
    .deleteFrom('restoredItems')
    .where(sql<boolean>`id = any(${ids}::uuid[])`)
    .where('atBank', '=', false)
    .returning('id')
    .execute();
  return released.map(({ id }) => id);
}
