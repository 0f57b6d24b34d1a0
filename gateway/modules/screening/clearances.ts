import { refusals } from '#shared/contract/refusal';
import type { Hit } from '#shared/monitoring/contract';
import type { CommandContext } from '#gateway/platform/commands/context';
import type { Tables } from '#gateway/platform/db/tables';
import type { Insertable } from 'kysely';

async function remember(
  context: CommandContext,
  rows: readonly Insertable<Tables['clearances']>[],
): Promise<void> {
  if (rows.length === 0) return;
  const added = await context.tx
    .insertInto('clearances')
    .values(rows)
    .onConflict((conflict) => conflict.doNothing())
    .returningAll()
    .execute();
  for (const after of added)
    context.changed({ type: 'clearance.created', id: after.id, staffOnly: true, after });
}

/** Remembers false positives for one client, until our party or the list's entry changes. */
export function clearHits(
  context: CommandContext,
  companyId: string,
  hits: readonly Hit[],
  comment: string,
): Promise<void> {
  return remember(
    context,
    hits.map(({ key, party, source, listedName, passedWith }) => ({
      companyId,
      source,
      listedName,
      hitKey: key,
      partyName: party.name,
      comment: passedWith ?? comment,
      clearedBy: context.actor.name,
      createdAt: context.now,
    })),
  );
}

/** A match that is confirmed is no longer a false positive, whoever passed it before. */
export async function unclearHits(
  context: CommandContext,
  companyId: string,
  hits: readonly Hit[],
): Promise<void> {
  const keys = hits.map(({ key }) => key);
  if (keys.length === 0) return;
  const cleared = await context.tx
    .selectFrom('clearances')
    .select('id')
    .where('companyId', '=', companyId)
    .where('hitKey', 'in', keys)
    .execute();
  for (const { id } of cleared) await forgetClearance(context, id);
}

export async function copyClearances(
  context: CommandContext,
  fromId: string,
  companyId: string,
): Promise<void> {
  const rows = await context.tx
    .selectFrom('clearances')
    .selectAll()
    .where('companyId', '=', fromId)
    .execute();
  await remember(
    context,
    rows.map(({ id, seq, ...row }) => ({ ...row, companyId })),
  );
}

export async function forgetClearance(context: CommandContext, id: string): Promise<null> {
  const before = await context.tx
    .deleteFrom('clearances')
    .where('id', '=', id)
    .returningAll()
    .executeTakeFirst();
  if (!before) throw refusals.notFound();
  context.changed({ type: 'clearance.forgotten', id, staffOnly: true, before });
  return null;
}
