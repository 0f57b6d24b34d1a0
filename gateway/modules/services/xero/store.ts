import type { FeedProblem, FeedStatus, LinkStatus } from '#shared/modules/services/xero/contract';
import type { CalendarDate } from '#shared/calendar/date';
import type { Text, TextValues } from '#shared/text/language';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import type { TableOf } from '#gateway/platform/db/tables';
import { usersWith } from '../../parties/identity/index.js';
import { notify } from '../../parties/notifications/index.js';
import type { Organisation, Statement } from './xero.js';

/** A company's authorisation to reach one organisation in Xero. */
export interface Link extends Organisation {
  readonly companyId: string;
  readonly status: LinkStatus;
  readonly sealedTokens: string | null;
  /** Until then, one worker is refreshing the tokens and the others wait. */
  readonly refreshingUntil: Date | null;
  readonly pausedUntil: Date | null;
  readonly failures: number;
  readonly createdAt: Date;
}

/** A statement is stored before it is sent, and stays until Xero has delivered or rejected it. */
export interface InFlight extends Statement {
  readonly throughSeq: string;
  readonly remoteId: string | null;
}

export interface Feed {
  readonly companyId: string;
  readonly currency: string;
  readonly status: FeedStatus;
  /** Names one attempt to connect or disconnect. */
  readonly attemptId: string;
  /** When Xero accepted the request to make it. */
  readonly requestedAt: Date | null;
  readonly remoteId: string | null;
  readonly providerAccountId: string | null;
  readonly startDay: CalendarDate;
  /** The last wallet entry that Xero has. */
  readonly sentSeq: bigint;
  readonly syncedTo: CalendarDate | null;
  readonly inFlight: InFlight | null;
  readonly problem: FeedProblem | null;
  readonly dueAt: Date | null;
}

declare module '#gateway/platform/db/tables' {
  interface Tables {
    accountingLinks: TableOf<Link>;
    accountingFeeds: TableOf<Feed, 'inFlight'>;
    accountingStates: TableOf<{ digest: string; userId: string; companyId: string; expiresAt: Date }>;
  }
}

export function findLink({ tx }: ReadContext, companyId: string): Promise<Link | undefined> {
  return tx.selectFrom('accountingLinks').selectAll().where('companyId', '=', companyId).executeTakeFirst();
}

export function feedsOf({ tx }: ReadContext, companyId: string): Promise<Feed[]> {
  return tx
    .selectFrom('accountingFeeds')
    .selectAll()
    .where('companyId', '=', companyId)
    .orderBy('seq')
    .execute();
}

export function announce(
  context: CommandContext,
  companyId: string,
  verb: string,
  after: object = {},
): { id: string } {
  context.changed({ type: `accounting.${verb}`, id: companyId, ownerId: companyId, after });
  return { id: companyId };
}

export async function updateLink(
  { tx }: CommandContext,
  companyId: string,
  change: Partial<Link>,
): Promise<void> {
  await tx.updateTable('accountingLinks').set(change).where('companyId', '=', companyId).execute();
}

/** Does nothing, and says so, if the client has connected or disconnected the currency since `feed` was read. */
export async function updateFeed(
  context: CommandContext,
  feed: Feed,
  change: Partial<Feed>,
): Promise<boolean> {
  const { companyId, currency, attemptId, sentSeq } = feed;
  const { inFlight, ...columns } = change;
  const { numUpdatedRows } = await context.tx
    .updateTable('accountingFeeds')
    .set({ ...columns, ...(inFlight !== undefined && { inFlight: JSON.stringify(inFlight) }) })
    .where((where) => where.and({ companyId, currency, attemptId, sentSeq }))
    .executeTakeFirst();
  const { status, problem, syncedTo } = { ...feed, ...change };
  if (
    numUpdatedRows > 0n &&
    (status !== feed.status || problem !== feed.problem || syncedTo !== feed.syncedTo)
  )
    announce(context, companyId, 'feedChanged', { currency, status, problem, syncedTo });
  return numUpdatedRows > 0n;
}

export async function tellBookkeepers(
  context: CommandContext,
  companyId: string,
  text: Text,
  values: TextValues = {},
): Promise<void> {
  const users = await usersWith(context, 'MANAGE.ACCOUNTING:update', companyId);
  await notify(context, users, { text, values, link: { kind: 'accounting', id: companyId }, byMail: true });
}

/** Forgets the tokens. Each feed keeps its place, so that connecting again sends nothing twice. */
export async function endLink(context: CommandContext, companyId: string): Promise<{ id: string }> {
  await updateLink(context, companyId, { status: 'disconnected', sealedTokens: null });
  await context.tx
    .updateTable('accountingFeeds')
    .set({ status: 'disconnected', problem: null, dueAt: null })
    .where('companyId', '=', companyId)
    .execute();
  return announce(context, companyId, 'disconnected');
}
