import { sql } from 'kysely';
import type { Text } from '#shared/text/language';
import { SYSTEM } from '#gateway/platform/actor';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import type { Schedule } from '#gateway/platform/jobs/job';
import type { Platform } from '#gateway/platform/module';
import { retryTime, type Connector } from '../../parties/connections/index.js';
import type { ReadWalletLines } from './statements.js';
import { announce, endLink, feedsOf, findLink, tellBookkeepers, updateLink, type Link } from './store.js';
import { syncFeed, type Sync } from './sync-feed.js';
import { booksOf, type Reach } from './tokens.js';
import { AuthorisationLost, Throttled, type Xero, type XeroSettings } from './xero.js';

const LINKS_PER_ROUND = 20;
const STEPS_PER_LINK = 30;
/** What a client can mend is theirs to know, and no fault of the connection. */
const STAFF_PROBLEMS = ['generic', 'statementRejected'];

const EXPIRED: Text = [
  'Xero has stopped accepting your transactions. Connect to it again',
  'Xero 已停止接收您的交易记录，请重新连接',
];

function dueLinks({ tx, now }: ReadContext): Promise<Link[]> {
  return tx
    .selectFrom('accountingLinks as l')
    .selectAll()
    .where(
      sql<boolean>`coalesce(paused_until <= ${now}, true) and (status = 'disconnecting' or status = 'connected'
        and exists (select from accounting_feeds as f where f.company_id = l.company_id and f.due_at <= ${now}))`,
    )
    .orderBy('failures')
    .orderBy('seq')
    .limit(LINKS_PER_ROUND)
    .execute();
}

async function leave({ books, run }: Sync, { companyId, grantId }: Link): Promise<void> {
  const isShared = await run(({ tx }) =>
    tx
      .selectFrom('accountingLinks')
      .select('companyId')
      .where((where) => where.and({ grantId, status: 'connected' }))
      .executeTakeFirst(),
  );
  if (!isShared) await books.revoke(grantId);
  await run(async (context) => {
    await context.lockCompany(companyId);
    if ((await findLink(context, companyId))?.status === 'disconnecting') await endLink(context, companyId);
  });
}

async function expire(context: CommandContext, companyId: string): Promise<void> {
  await context.lockCompany(companyId);
  const status = (await findLink(context, companyId))?.status;
  if (status === 'disconnecting') await endLink(context, companyId);
  if (status !== 'connected') return;
  await updateLink(context, companyId, { status: 'expired', sealedTokens: null });
  await tellBookkeepers(context, companyId, EXPIRED);
  announce(context, companyId, 'expired');
}

async function syncLink(
  reach: Reach,
  connector: Connector<XeroSettings>,
  readLines: ReadWalletLines,
  link: Link,
): Promise<void> {
  const { platform, connection } = reach;
  const { companyId } = link;
  const run: Sync['run'] = (command) =>
    platform.runner.runAsSystem(connection.tenantId, 'sync with Xero', command);
  const sync = { books: booksOf(reach, link), readLines, now: platform.clock.now(), run };
  try {
    let trouble: string | undefined;
    for (let steps = 0; steps < STEPS_PER_LINK; steps++) {
      const feeds = await run((context) => feedsOf(context, companyId));
      const due = feeds.find(({ dueAt }) => dueAt !== null && dueAt <= sync.now);
      if (!due) {
        if (link.status === 'disconnecting' && feeds.every(({ status }) => status === 'disconnected'))
          await leave(sync, link);
        break;
      }
      const rejection = await syncFeed(sync, due);
      if (rejection && STAFF_PROBLEMS.includes(rejection.problem))
        trouble = `${link.organisationName}: ${rejection.detail}`;
    }
    if (link.failures > 0) await run((context) => updateLink(context, companyId, { failures: 0 }));
    await (trouble ? connector.failed(connection, trouble) : connector.succeeded(connection));
  } catch (error) {
    if (error instanceof AuthorisationLost) return run((context) => expire(context, companyId));
    const failures = error instanceof Throttled ? 0 : link.failures;
    await run((context) =>
      updateLink(context, companyId, {
        failures: failures + 1,
        pausedUntil: retryTime(context.now, failures, error),
      }),
    );
    if (!(error instanceof Throttled)) await connector.failed(connection, error);
  }
}

export function accountingSchedule(
  platform: Platform,
  connector: Connector<XeroSettings>,
  xero: Xero,
  readLines: ReadWalletLines,
): Schedule {
  return {
    name: 'sync with Xero',
    everyMs: 2000,
    async run(runner, tenantId) {
      const [connection] = await connector.list(tenantId);
      if (!connection) return;
      for (const link of await runner.read(tenantId, SYSTEM, dueLinks))
        await syncLink({ platform, xero, connection }, connector, readLines, link);
    },
  };
}
