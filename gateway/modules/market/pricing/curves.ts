import type { Generated } from 'kysely';
import { dayBasisOf, type Curve } from '#shared/modules/market/pricing/forward';
import { curvesFeed } from '#shared/modules/market/pricing/market-settings';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import type { TableOf } from '#gateway/platform/db/tables';
import { feedSource } from '#gateway/platform/feeds/source';
import { ABSENT, requireVersion, versionsOf } from '#gateway/platform/records/versions';

declare module '#gateway/platform/db/tables' {
  interface Tables {
    rateCurves: TableOf<
      { id: Generated<string>; currency: string; percents: Curve; changedBy: string; changedAt: Date },
      'percents'
    >;
  }
}

const versions = versionsOf('curve');
const CURVE_CHANGED = 'curve.changed';

export async function curvesOf({ tx }: ReadContext): Promise<ReadonlyMap<string, Curve>> {
  const rows = await tx.selectFrom('rateCurves').select(['currency', 'percents']).execute();
  return new Map(rows.map((row) => [row.currency, row.percents]));
}

export async function setCurve(
  context: CommandContext,
  currency: string,
  curve: Curve,
  expectedVersion?: number,
): Promise<{ id: string }> {
  const { tx, actor, now } = context;
  const version = await versions.advance(context, currency);
  const before = await tx
    .selectFrom('rateCurves')
    .select('percents')
    .where('currency', '=', currency)
    .executeTakeFirst();
  requireVersion(expectedVersion, before ? version : ABSENT);
  const change = { percents: JSON.stringify(curve), changedBy: actor.name, changedAt: now };
  const { id } = await tx
    .insertInto('rateCurves')
    .values({ currency, ...change })
    .onConflict((conflict) => conflict.columns(['tenantId', 'currency']).doUpdateSet(change))
    .returning('id')
    .executeTakeFirstOrThrow();
  context.changed({ type: CURVE_CHANGED, id, before: before?.percents, after: { currency, ...curve } });
  return { id };
}

export const curveRows = feedSource({
  feed: curvesFeed,
  scope: 'tenant',
  topics: ['curve'],
  sorts: { staff: { currencyCode: 'currency' } },
  query: (tx) => tx.selectFrom('rateCurves').selectAll().select(versions.column('currency').as('version')),
  present: ({ id, currency, percents, changedBy, changedAt, version }) => ({
    id,
    version,
    currencyCode: currency,
    ...percents,
    dayBasis: dayBasisOf(currency),
    changedBy,
    updatedAt: changedAt.toISOString(),
  }),
});
