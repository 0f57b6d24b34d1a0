// A slip is often typed into both a deal and its cover. Putting both right, in either order, costs the house nothing.
import { money } from '#shared/money/money';
import { counterOf } from '#shared/money/pair';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { pricerOf, type Pricer } from '../../market/pricing/index.js';
import { house, post, transfer } from '../../money/ledger/index.js';
import type { Cover } from './cover.js';
import { isDust, netted, type Order } from './netting.js';
import { insertTrade } from './trades.js';

const isFlat = (pricer: Pricer, legs: readonly Order[]) =>
  netted(pricer, legs).every((left) => legs.some(({ baseMinor }) => isDust(left.baseMinor, baseMinor)));

/** Whether a cover of these deals has been amended or voided since they last changed, and now fits them with `changes`. */
export async function isCoveredAsRight(
  { tx }: ReadContext,
  pricer: Pricer,
  kinIds: readonly string[],
  changes: readonly Order[],
): Promise<boolean> {
  const covers = await tx.selectFrom('covers').select('id').where('dealId', 'in', kinIds).execute();
  if (covers.length === 0) return false;
  const trades = await tx
    .selectFrom('trades')
    .selectAll()
    .where('dealId', 'in', [...kinIds, ...covers.map(({ id }) => id)])
    .orderBy('seq')
    .execute();
  const lastChange = trades.findLastIndex(({ companyId }) => companyId !== null);
  const isAmended = trades.some(
    ({ dealId }, index) => index > lastChange && trades.findIndex((each) => each.dealId === dealId) < index,
  );
  return isAmended && !isFlat(pricer, trades) && isFlat(pricer, [...trades, ...changes]);
}

/** Call it when a cover has been amended or voided. If it now fits its corrected deal, it never had to be moved. */
export async function releaseErrors(context: CommandContext, cover: Cover): Promise<void> {
  const { tx } = context;
  if (cover.dealId === null) return;
  // A cover that was entered with its deal is in the deal's batch, which the deal's corrections join.
  const first = tx
    .selectFrom('trades')
    .select('batchId')
    .where('dealId', '=', cover.id)
    .orderBy('seq')
    .limit(1);
  const trades = await tx
    .selectFrom('trades')
    .selectAll()
    .where('batchId', '=', first)
    .where('pair', '=', cover.pair)
    .where('companyId', 'is not', null)
    .orderBy('seq')
    .execute();
  const errors = trades.filter(({ baseMinor }) => baseMinor === 0n);
  const [last, lossMinor] = [errors.at(-1), errors.reduce((sum, each) => sum + each.counterMinor, 0n)];
  if (!last || lossMinor === 0n || !isFlat(await pricerOf(context), [...trades, cover])) return;

  const { tenantId, seq, batchId, createdAt, ...error } = last;
  await insertTrade(context, { ...error, counterMinor: -lossMinor }, batchId);
  await post(context, { kind: 'conversion', id: error.dealId, step: 'error', turn: errors.length }, [
    transfer(house('position'), house('errors'), money(counterOf(cover.pair), lossMinor)),
  ]);
}
