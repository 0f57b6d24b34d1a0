// Margin worked out the long way, in decimals and one deal at a time, as the rules state it.
import { decimalsOf } from '#shared/money/currency';
import { Decimal } from '#shared/money/money';
import { pairOf, rateDecimals } from '#shared/money/pair';
import { forwardFactor } from '#shared/modules/market/pricing/forward';

const midOf = ({ bid, ask }) => Decimal(bid).plus(ask).div(2);
const rounded = (amount, currency) => amount.round(decimalsOf(currency), Decimal.roundHalfEven);
const major = (minor, currency) => Decimal(String(minor)).div(10 ** decimalsOf(currency));

export function plainWorth(amount, from, currency, market) {
  if (from === currency) return amount;
  const price = market.priceOf(pairOf(from, currency));
  return rounded(
    price.pair.startsWith(from) ? amount.times(midOf(price)) : amount.div(midOf(price)),
    currency,
  );
}

/** `deals` are rows of `conversions`. Gives the client's result in major units. */
export function plainResult(deals, { currency, market, curves, spotDateOf }) {
  return deals.reduce((sum, deal) => {
    const { pair, settlementDate } = deal;
    const [base, counter] = [pair.slice(0, 3), pair.slice(3)];
    const days = (Date.parse(settlementDate) - Date.parse(spotDateOf(pair))) / 86_400_000;
    const points = forwardFactor({ pair, base: curves.get(base), counter: curves.get(counter) }, days);
    const rateAt = (factor) =>
      midOf(market.priceOf(pair))
        .times(factor)
        .toFixed(rateDecimals(pair) + 1);
    const factor = Decimal(rateAt(points)).div(rateAt(1)).toFixed(10);
    const leg = (side) => major(side === deal.buyCurrency ? deal.buyMinor : -deal.sellMinor, side);
    return sum
      .plus(plainWorth(rounded(leg(base).times(factor), base), base, currency, market))
      .plus(plainWorth(leg(counter), counter, currency, market));
  }, Decimal(0));
}
