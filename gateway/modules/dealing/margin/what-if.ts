import type { BodyOf, ReplyOf } from '#shared/contract/endpoint';
import type { whatIf as whatIfCall } from '#shared/modules/dealing/margin/contract';
import { amountOf, money, parseMoney } from '#shared/money/money';
import { rateDecimals } from '#shared/money/pair';
import { midOf, type Market } from '#shared/money/market';
import { valueExposure } from '#streams/risk/exposure';
import { shocked } from '#streams/risk/holdings';
import { markToMarket } from '#streams/risk/margin';
import type { ReadContext } from '#gateway/platform/commands/context';
import { tenantOf } from '../../parties/tenants/index.js';
import { bookOf } from '../hedging/index.js';
import { callStepMinorOf } from './assess.js';
import { requiredMinor } from './margin-call.js';
import { allPositions } from './positions.js';

export async function whatIf(
  context: ReadContext,
  { shocks }: BodyOf<typeof whatIfCall>,
): Promise<ReplyOf<typeof whatIfCall>> {
  const tenant = await tenantOf(context);
  const currency = tenant.baseCurrency;
  const minorOf = (amount: string) => parseMoney(amount, currency).minor;
  const moved = shocked(
    context.market,
    Object.fromEntries(shocks.map((shock) => [shock.currencyCode, shock.percent])),
  );
  const both = <Value>(valueIn: (market: Market) => Value) => ({
    before: valueIn(context.market),
    after: valueIn(moved),
  });

  const book = await bookOf(context);
  const { before, after } = both((market) => valueExposure(book, market, currency));
  const pairs = before.pairs.map(({ id, totalProfit }, index) => ({
    id,
    profit: { before: totalProfit, after: after.pairs[index]?.totalProfit ?? null },
    rate: both((market) => {
      const price = market.priceOf(id);
      return price ? midOf(price).toFixed(rateDecimals(id)) : null;
    }),
  }));

  // An option is a different holding in a different market, so the positions are taken in both.
  const resultsNow = new Map(
    (await allPositions(context)).map(({ position }) => [
      position.id,
      markToMarket(position, context.market).result,
    ]),
  );
  const calls = (await allPositions({ ...context, market: moved })).flatMap(({ position, wallet }) => {
    const result = {
      before: resultsNow.get(position.id) ?? null,
      after: markToMarket(position, moved).result,
    };
    if (result.after === null || position.maxLoss === null) return [];
    const minor =
      requiredMinor(-minorOf(result.after), minorOf(position.maxLoss), callStepMinorOf(tenant)) -
      wallet.collateral;
    const amounts = {
      amount: amountOf(money(currency, minor)),
      available: amountOf(money(currency, wallet.available)),
    };
    return minor > 0n ? [{ ...amounts, id: position.id, companyName: position.companyName, result }] : [];
  });

  return {
    currencyCode: currency,
    profit: { before: before.totalProfit, after: after.totalProfit },
    pairs,
    calls,
  };
}
