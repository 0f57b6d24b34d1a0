import { sql } from 'kysely';
import type { CalendarDate } from '#shared/calendar/date';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import type { Sql } from '#gateway/platform/db/tables';
import { anyId, precompiled } from '#gateway/platform/db/precompiled';
import { writeLater } from '#gateway/platform/db/write-later';
import { findMembership } from '../../parties/identity/index.js';
import { todayOf } from '../../parties/tenants/index.js';
import type { LimitedItem } from './store.js';

const totalOf = (tx: Sql, companyId: string) =>
  tx
    .selectFrom('limitUsage')
    .select(sql<string>`coalesce(sum(aud_minor), 0)`.as('total'))
    .where('companyId', '=', anyId(companyId));

const usedUnsettled = precompiled((tx, companyId: string) =>
  totalOf(tx, companyId).where('unsettled', 'is', true),
);
const usedOnDay = precompiled((tx, companyId: string, userId: string, day: string) =>
  totalOf(tx, companyId).where((where) => where.and({ userId, day })),
);

export async function usedMinor(
  { tx }: ReadContext,
  by: { companyId: string; unsettled: true } | { companyId: string; userId: string; day: string },
): Promise<bigint> {
  const [row] = await ('day' in by
    ? usedOnDay(tx, by.companyId, by.userId, by.day)
    : usedUnsettled(tx, by.companyId));
  return BigInt(row?.total ?? 0);
}

const HOLDERS = ['companyId', 'userId', 'hidden'] as const;

async function announce(
  context: CommandContext,
  usage: { companyId: string; userId: string | null; hidden: boolean } | undefined,
): Promise<void> {
  if (!usage) return;
  const member =
    usage.userId === null ? undefined : await findMembership(context, usage.userId, usage.companyId);
  for (const id of [usage.companyId, member?.id])
    if (id) context.changed({ type: 'limit.used', id, ownerId: usage.companyId, staffOnly: usage.hidden });
}

export async function recordUsage(
  context: CommandContext,
  subjectId: string,
  item: LimitedItem,
  day?: CalendarDate,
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
    day: day ?? (await todayOf(context)),
  };
  await announce(context, usage);
  await writeLater(context.tx, context.tx.insertInto('limitUsage').values(usage));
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
  await announce(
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
  await announce(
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

/** It never happened, so it counts against nothing. Gives whose it was, and its day, for one that takes its place. */
export async function releaseUsage(context: CommandContext, subjectId: string) {
  const usage = await context.tx
    .deleteFrom('limitUsage')
    .where('subjectId', '=', subjectId)
    .returning([...HOLDERS, 'day'])
    .executeTakeFirst();
  await announce(context, usage);
  return usage;
}
