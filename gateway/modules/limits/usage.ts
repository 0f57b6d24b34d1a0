import { sql } from 'kysely';
import { dateIn } from '#shared/calendar/zone';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { tenantOf } from '../tenants/index.js';
import type { LimitedItem } from './store.js';

export async function today(context: ReadContext): Promise<string> {
  return dateIn((await tenantOf(context)).timeZone, context.now);
}

export async function usedMinor(
  { tx }: ReadContext,
  by: { companyId: string; unsettled: true } | { userId: string; day: string },
): Promise<bigint> {
  const { total } = await tx
    .selectFrom('limitUsage')
    .select(sql<string>`coalesce(sum(aud_minor), 0)`.as('total'))
    .where((where) => where.and(by))
    .executeTakeFirstOrThrow();
  return BigInt(total);
}

const HOLDERS = ['companyId', 'userId', 'hidden'] as const;

function announce(
  context: CommandContext,
  usage: { companyId: string; userId: string | null; hidden: boolean } | undefined,
): void {
  if (!usage) return;
  for (const id of [usage.companyId, usage.userId])
    if (id) context.changed({ type: 'limit.used', id, ownerId: usage.companyId, staffOnly: usage.hidden });
}

export async function recordUsage(
  context: CommandContext,
  subjectId: string,
  item: LimitedItem,
): Promise<void> {
  const { companyId, userId, kind, audMinor, unsettled, hidden = false } = item;
  const usage = {
    subjectId,
    companyId,
    userId,
    kind,
    audMinor,
    unsettled,
    hidden,
    day: await today(context),
  };
  await context.tx.insertInto('limitUsage').values(usage).execute();
  announce(context, usage);
  if (item.clientAuthorised)
    context.changed({
      type: 'limitOverride.confirmed',
      id: subjectId,
      ownerId: companyId,
      staffOnly: true,
      after: item,
    });
}

/** Its worth has changed, and it keeps its user and its day. This checks no limit. */
export async function resizeUsage(
  context: CommandContext,
  subjectId: string,
  audMinor: bigint,
): Promise<void> {
  announce(
    context,
    await context.tx
      .updateTable('limitUsage')
      .set({ audMinor })
      .where('subjectId', '=', subjectId)
      .returning(HOLDERS)
      .executeTakeFirst(),
  );
}

/** It no longer counts against the hedging limit, but still against its day. */
export async function settleUsage(context: CommandContext, subjectId: string): Promise<void> {
  announce(
    context,
    await context.tx
      .updateTable('limitUsage')
      .set({ unsettled: false })
      .where('subjectId', '=', subjectId)
      .where('unsettled', '=', true)
      .returning(HOLDERS)
      .executeTakeFirst(),
  );
}

/** It never happened, so it counts against nothing. */
export async function releaseUsage(context: CommandContext, subjectId: string): Promise<void> {
  announce(
    context,
    await context.tx
      .deleteFrom('limitUsage')
      .where('subjectId', '=', subjectId)
      .returning(HOLDERS)
      .executeTakeFirst(),
  );
}
