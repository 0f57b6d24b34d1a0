import { addDays } from '#shared/calendar/date';
import type { Text } from '#shared/text/language';
import type { CommandContext } from '#gateway/platform/commands/context';
import { getCompany } from '../../parties/clients/index.js';
import { tenantOf } from '../../parties/tenants/index.js';
import { daysOf, nextStatement, type ReadWalletLines } from './statements.js';
import { tellBookkeepers, updateFeed, type Feed, type InFlight } from './store.js';
import type { Books, Rejection, StatementOutcome } from './xero.js';

const FEED_POLL_MS = 5000;
const FEED_GIVE_UP_MS = 10 * 60_000;
const STATEMENT_POLL_MS = 30_000;
const RESEND_REJECTED_MS = 3_600_000;

const NEEDS_ATTENTION: Text = [
  'Your {{currency}} feed to Xero needs attention',
  '您的 {{currency}} Xero 同步需要处理',
];

export interface Sync {
  readonly books: Books;
  readonly readLines: ReadWalletLines;
  readonly now: Date;
  readonly run: <Result>(command: (context: CommandContext) => Promise<Result>) => Promise<Result>;
}

/** Something that staff should know of, if anything. */
type Step = Promise<Rejection | undefined>;

const inMs = ({ now }: Sync, ms: number) => new Date(now.getTime() + ms);
/** Xero wants it unique among all of the provider's feeds. */
const tokenOf = ({ companyId, currency }: Feed) => `${companyId}-${currency}`;

async function save(sync: Sync, feed: Feed, change: Partial<Feed>): Promise<undefined> {
  await sync.run((context) => updateFeed(context, feed, change));
}

async function reject(sync: Sync, feed: Feed, rejection: Rejection, change: Partial<Feed>): Step {
  const { problem } = rejection;
  await sync.run(async (context) => {
    if ((await updateFeed(context, feed, { problem, ...change })) && problem !== feed.problem)
      await tellBookkeepers(context, feed.companyId, NEEDS_ATTENTION, { currency: feed.currency });
  });
  return rejection;
}

const STOPPED = { status: 'disconnected', dueAt: null } as const;

async function connect(sync: Sync, feed: Feed): Step {
  const { currency, providerAccountId, requestedAt } = feed;
  const made = await sync.books.findFeed(tokenOf(feed));
  if (made)
    return save(sync, feed, {
      status: 'connected',
      remoteId: made.id,
      providerAccountId: made.accountId,
      dueAt: sync.now,
    });
  if (requestedAt && inMs(sync, -FEED_GIVE_UP_MS) > requestedAt)
    return reject(
      sync,
      feed,
      { problem: 'generic', detail: 'Xero accepted a feed, but never made it' },
      STOPPED,
    );

  if (!requestedAt) {
    const account = providerAccountId
      ? { accountId: providerAccountId }
      : await sync.run(async (context) => ({
          accountNumber: `${(await getCompany(context, feed.companyId)).referenceNo}-${currency}`,
          accountName: `${Array.from((await tenantOf(context)).name)
            .slice(0, 26)
            .join('')
            .trim()} ${currency}`,
        }));
    const rejection = await sync.books.createFeed(
      { token: tokenOf(feed), currency, account },
      feed.attemptId,
    );
    if (rejection) return reject(sync, feed, rejection, STOPPED);
  }
  return save(sync, feed, { requestedAt: requestedAt ?? sync.now, dueAt: inMs(sync, FEED_POLL_MS) });
}

async function disconnect(sync: Sync, feed: Feed): Step {
  const made = await sync.books.findFeed(tokenOf(feed));
  const rejection = made && (await sync.books.deleteFeed(made.id, feed.attemptId));
  await save(sync, feed, STOPPED);
  return rejection;
}

function record(sync: Sync, feed: Feed, statement: InFlight, outcome: StatementOutcome): Step {
  if (outcome === 'delivered')
    return save(sync, feed, {
      sentSeq: BigInt(statement.throughSeq),
      inFlight: null,
      problem: null,
      dueAt: sync.now,
    });
  if ('id' in outcome)
    return save(sync, feed, {
      inFlight: { ...statement, remoteId: outcome.id },
      dueAt: inMs(sync, STATEMENT_POLL_MS),
    });
  return reject(sync, feed, outcome, {
    inFlight: null,
    ...(outcome.problem === 'removedInXero' ? STOPPED : { dueAt: inMs(sync, RESEND_REJECTED_MS) }),
  });
}

/** A 202 is not delivery. And a statement whose answer was lost is looked for before it is sent again. */
async function follow(sync: Sync, feed: Feed, statement: InFlight): Step {
  const { books } = sync;
  const known = await (statement.remoteId === null
    ? books.findStatement(statement)
    : books.statement(statement.remoteId));
  if (!known && statement.feedId !== feed.remoteId)
    return save(sync, feed, { inFlight: null, dueAt: sync.now });
  return record(sync, feed, statement, known ?? (await books.sendStatement(statement)));
}

async function send(sync: Sync, feed: Feed): Step {
  // Asking each day also keeps the refresh token from lapsing on a quiet account.
  const made = await sync.books.findFeed(tokenOf(feed));
  if (!made)
    return reject(sync, feed, { problem: 'removedInXero', detail: 'A feed was removed in Xero' }, STOPPED);

  const statement = await sync.run(async (context) => {
    const next = await nextStatement(context, sync.readLines, feed, made.id);
    if (next)
      return (await updateFeed(context, feed, { inFlight: next, remoteId: made.id })) ? next : undefined;
    const { today, midnight } = await daysOf(context);
    await updateFeed(context, feed, {
      syncedTo: feed.startDay < today ? addDays(today, -1) : feed.syncedTo,
      dueAt: midnight,
    });
    return undefined;
  });
  return statement && record(sync, feed, statement, await sync.books.sendStatement(statement));
}

/** Takes a feed one step on. */
export function syncFeed(sync: Sync, feed: Feed): Step {
  if (feed.status === 'connecting') return connect(sync, feed);
  if (feed.status === 'disconnecting') return disconnect(sync, feed);
  return feed.inFlight ? follow(sync, feed, feed.inFlight) : send(sync, feed);
}
