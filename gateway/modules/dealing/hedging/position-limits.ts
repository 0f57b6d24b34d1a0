import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import { amountOf, Decimal, describeMoney, money, roundMoney } from '#shared/money/money';
import { valueIn } from '#shared/money/market';
import { positionLimitsFeed } from '#shared/modules/dealing/hedging/contract';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import type { TableOf } from '#gateway/platform/db/tables';
import { feedSource } from '#gateway/platform/feeds/source';
import { sweep } from '#gateway/platform/jobs/job';
import { ABSENT, requireVersion, versionsOf } from '#gateway/platform/records/versions';
import { tenantOf } from '../../parties/tenants/index.js';
import { magnitude } from './cover.js';
import { alertDesk } from './notices.js';

/** The most that the house may be long or short of a currency, valued in `limitCurrency`, the tenant's own. */
interface PositionLimit {
  readonly id: string;
  readonly currency: string;
  readonly limitCurrency: string;
  readonly limitMinor: bigint;
  readonly breached: boolean;
}

declare module '#gateway/platform/db/tables' {
  interface Tables {
    positionLimits: TableOf<PositionLimit>;
  }
}

const versions = versionsOf('positionLimit');

/** A breach ends only this far inside the limit, so that a position on the line does not alert at every tick. */
const REARM_PERCENT = 98n;

export async function setPositionLimit(
  context: CommandContext,
  currency: string,
  limit: string | null,
  expectedVersion?: number,
): Promise<void> {
  const { tx } = context;
  const version = await versions.advance(context, currency);
  const before = await tx
    .deleteFrom('positionLimits')
    .where('currency', '=', currency)
    .returningAll()
    .executeTakeFirst();
  requireVersion(expectedVersion, before ? version : ABSENT);
  const id = before?.id ?? randomUUID();
  const { baseCurrency: limitCurrency } = await tenantOf(context);
  const after =
    limit === null
      ? null
      : {
          id,
          currency,
          limitCurrency,
          limitMinor: roundMoney(Decimal(limit), limitCurrency, 'up').minor,
          breached: false,
        };
  if (after)
    await tx
      .insertInto('positionLimits')
      .values(after)
      .onConflict((conflict) => conflict.columns(['tenantId', 'currency']).doUpdateSet(after))
      .execute();
  if (before || after) context.changed({ type: 'positionLimit.changed', id, staffOnly: true, before, after });
}

/** The limits that have been passed, or come back within, since they were last looked at. */
async function crossings({ tx, market }: ReadContext) {
  const position = sql<string>`(
    select coalesce(sum(case when left(pair, 3) = currency then base_minor else counter_minor end), 0)
    from whole_book where currency in (left(pair, 3), right(pair, 3)))`;
  const limits = await tx.selectFrom('positionLimits').selectAll().select(position.as('minor')).execute();
  return limits.flatMap((limit) => {
    const worth = valueIn(limit.limitCurrency, money(limit.currency, BigInt(limit.minor)), market);
    if (!worth) return [];
    const breached =
      magnitude(worth.minor) * 100n > limit.limitMinor * (limit.breached ? REARM_PERCENT : 100n);
    return breached === limit.breached ? [] : [{ ...limit, breached, worth }];
  });
}

async function recordCrossing(context: CommandContext, id: string): Promise<void> {
  await context.tx.selectFrom('positionLimits').select('id').where('id', '=', id).forUpdate().execute();
  const crossing = (await crossings(context)).find((each) => each.id === id);
  if (!crossing) return;
  const { breached, currency, worth, limitCurrency, limitMinor } = crossing;
  await context.tx.updateTable('positionLimits').set({ breached }).where('id', '=', id).execute();
  context.changed({
    type: `positionLimit.${breached ? 'breached' : 'restored'}`,
    id,
    staffOnly: true,
    after: { currency, worth },
  });
  if (!breached) return;
  await alertDesk(context, {
    text: 'The {{currency}} position is worth {{worth}}, past its limit of {{limit}}',
    values: { currency, worth: describeMoney(worth), limit: describeMoney(money(limitCurrency, limitMinor)) },
    link: { kind: 'position', id },
  });
}

export const watchPositionLimits = sweep(
  'watch position limits',
  5000,
  async (context) => (await crossings(context)).map((each) => each.id),
  recordCrossing,
);

export const positionLimitRows = feedSource({
  feed: positionLimitsFeed,
  scope: 'tenant',
  topics: ['positionLimit'],
  query: (tx) =>
    tx.selectFrom('positionLimits').selectAll().select(versions.column('currency').as('version')),
  present: ({ id, currency, limitCurrency, limitMinor, breached, version }) => ({
    id,
    version,
    currencyCode: currency,
    limit: amountOf(money(limitCurrency, limitMinor)),
    breached,
  }),
});
