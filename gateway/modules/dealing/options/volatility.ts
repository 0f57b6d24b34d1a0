import type { Generated } from 'kysely';
import type { Pair } from '#shared/money/pair';
import { volatilitiesFeed } from '#shared/modules/dealing/options/contract';
import { CURVE_DAYS, CURVE_TENORS, type Curve } from '#shared/modules/market/pricing/forward';
import type { CommandContext } from '#gateway/platform/commands/context';
import type { TableOf } from '#gateway/platform/db/tables';
import { feedSource } from '#gateway/platform/feeds/source';
import { ABSENT, requireVersion, versionsOf } from '#gateway/platform/records/versions';

declare module '#gateway/platform/db/tables' {
  interface Tables {
    volatilities: TableOf<
      { id: Generated<string>; pair: Pair; percents: Curve; changedBy: string; changedAt: Date },
      'percents'
    >;
  }
}

const versions = versionsOf('volatility');

/** Total variance runs in straight lines between the tenors, and volatility is flat beyond the first and the last. */
export function volatilityAt(percents: Curve, days: number): number {
  const next = CURVE_TENORS.find((tenor) => CURVE_DAYS[tenor] >= days) ?? '2Y';
  const previous = CURVE_TENORS.findLast((tenor) => CURVE_DAYS[tenor] <= days) ?? '1M';
  if (next === previous) return Number(percents[next]) / 100;
  const variance = (tenor: keyof Curve) => (Number(percents[tenor]) / 100) ** 2 * CURVE_DAYS[tenor];
  const weight = (days - CURVE_DAYS[previous]) / (CURVE_DAYS[next] - CURVE_DAYS[previous]);
  return Math.sqrt((weight * variance(next) + (1 - weight) * variance(previous)) / days);
}

export async function setVolatility(
  context: CommandContext,
  pair: Pair,
  percents: Curve,
  expectedVersion?: number,
): Promise<{ id: string }> {
  const { tx, actor, now } = context;
  const version = await versions.advance(context, pair);
  const before = await tx
    .selectFrom('volatilities')
    .select('percents')
    .where('pair', '=', pair)
    .executeTakeFirst();
  requireVersion(expectedVersion, before ? version : ABSENT);
  const change = { percents: JSON.stringify(percents), changedBy: actor.name, changedAt: now };
  const { id } = await tx
    .insertInto('volatilities')
    .values({ pair, ...change })
    .onConflict((conflict) => conflict.columns(['tenantId', 'pair']).doUpdateSet(change))
    .returning('id')
    .executeTakeFirstOrThrow();
  context.changed({
    type: 'volatility.changed',
    id,
    staffOnly: true,
    before: before?.percents,
    after: { pair, ...percents },
  });
  return { id };
}

export const volatilityRows = feedSource({
  feed: volatilitiesFeed,
  scope: 'tenant',
  topics: ['volatility'],
  query: (tx) => tx.selectFrom('volatilities').selectAll().select(versions.column('pair').as('version')),
  present: ({ id, pair, percents, changedBy, changedAt, version }) => ({
    id,
    version,
    currencyPair: pair,
    ...percents,
    changedBy,
    updatedAt: changedAt.toISOString(),
  }),
});
