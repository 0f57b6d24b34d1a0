import { randomUUID } from 'node:crypto';
import { accountingRefusals as refuse } from '#shared/modules/services/xero/contract';
import { addDays, type CalendarDate } from '#shared/calendar/date';
import { ownCompanyId } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import { todayOf } from '../../parties/tenants/index.js';
import { OLDEST_DAYS } from './statements.js';
import {
  announce,
  endLink,
  feedsOf,
  findLink,
  updateFeed,
  updateLink,
  type Feed,
  type Link,
} from './store.js';

async function lockLink(context: CommandContext): Promise<Link> {
  const companyId = ownCompanyId(context.actor);
  await context.lockCompany(companyId);
  const link = await findLink(context, companyId);
  if (!link || link.status === 'disconnected') throw refuse.accountingNotConnected();
  return link;
}

export async function connectCurrency(
  context: CommandContext,
  currency: string,
  { from, providerAccountId }: { from?: CalendarDate; providerAccountId?: string },
): Promise<{ id: string }> {
  const { companyId, status } = await lockLink(context);
  if (status !== 'connected') throw refuse.accountingNotConnected();
  const earlier = (await feedsOf(context, companyId)).find((feed) => feed.currency === currency);
  if (earlier && earlier.status !== 'disconnected') throw refuse.feedExists({ currency });
  const today = await todayOf(context);
  const oldest = addDays(today, -OLDEST_DAYS);
  if (from && (from < oldest || from > today)) throw refuse.feedStartOutOfRange({ from: oldest, to: today });

  const attempt = {
    status: 'connecting',
    attemptId: randomUUID(),
    requestedAt: null,
    providerAccountId: providerAccountId ?? null,
    startDay: from ?? earlier?.startDay ?? today,
    problem: null,
    dueAt: context.now,
  } as const;
  await context.tx
    .insertInto('accountingFeeds')
    .values({
      ...attempt,
      companyId,
      currency,
      remoteId: null,
      sentSeq: 0n,
      syncedTo: null,
      inFlight: 'null',
    })
    .onConflict((conflict) => conflict.columns(['companyId', 'currency']).doUpdateSet(attempt))
    .execute();
  return announce(context, companyId, 'feedRequested', { currency, startDay: attempt.startDay });
}

async function endFeeds(context: CommandContext, feeds: readonly Feed[]): Promise<void> {
  const { tx, now } = context;
  for (const feed of feeds.filter(({ status }) => status === 'connecting' || status === 'connected')) {
    // The row is locked and read again, so that a statement delivered at this moment cannot undo the request.
    const current = await tx
      .selectFrom('accountingFeeds')
      .selectAll()
      .where((where) => where.and({ companyId: feed.companyId, currency: feed.currency }))
      .forUpdate()
      .executeTakeFirstOrThrow();
    await updateFeed(context, current, {
      status: 'disconnecting',
      attemptId: randomUUID(),
      problem: null,
      dueAt: now,
    });
  }
}

export async function disconnectCurrency(context: CommandContext, currency: string): Promise<{ id: string }> {
  const { companyId } = await lockLink(context);
  await endFeeds(
    context,
    (await feedsOf(context, companyId)).filter((feed) => feed.currency === currency),
  );
  return { id: companyId };
}

export async function disconnect(context: CommandContext): Promise<{ id: string }> {
  const { companyId, status } = await lockLink(context);
  if (status === 'expired') return endLink(context, companyId);
  await updateLink(context, companyId, { status: 'disconnecting' });
  await endFeeds(context, await feedsOf(context, companyId));
  return announce(context, companyId, 'disconnecting');
}
