// Paying a defaulter's debts with what it holds in other currencies, at the market and with no margin.
import { boughtIn, rateOn, soldIn, type Deal } from '#shared/money/deal';
import { exchange, sideOf } from '#shared/money/exchange';
import { valueIn, type Market } from '#shared/money/market';
import { amountOf, money, type Money } from '#shared/money/money';
import { pairOf } from '#shared/money/pair';
import { negated, netOf } from '#shared/money/sums';
import type { User } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import { todayOf } from '../../../parties/tenants/index.js';
import { openLoansOf, serviceLoan, totalOwedOn } from '../../../money/credit/index.js';
import { debtsOf, meetRequests } from '../../../money/funding/index.js';
import { walletsOf } from '../../../money/ledger/index.js';
import { bookSetOff } from '../../conversions/index.js';

export const presentSum = (sum: Money) => ({ currencyCode: sum.currency, amount: amountOf(sum) });

export const presentSetOff = (deal: Deal) => ({
  sold: presentSum(soldIn(deal)),
  bought: presentSum(boughtIn(deal)),
  exchangeRate: deal.rate,
});

/**
 * `amounts` are negative for what is owed. The largest holding is sold first, and only as much as is needed: owing
 * AUD 1,000 with AUDUSD offered at 0.65010 sells USD 650.10. A currency with no live price is left alone.
 */
export function planSetOff(amounts: readonly Money[], market: Market): { deals: Deal[]; stillOwed: Money[] } {
  const net = netOf(amounts);
  const minorIn = (currency: string) => net.get(currency) ?? 0n;
  const deals: Deal[] = [];
  for (const buyCurrency of net.keys()) {
    const worthOf = (currency: string) =>
      Number(valueIn(buyCurrency, money(currency, minorIn(currency)), market)?.minor ?? 0n);
    for (const sellCurrency of [...net.keys()].sort((one, other) => worthOf(other) - worthOf(one))) {
      const [owedMinor, heldMinor] = [-minorIn(buyCurrency), minorIn(sellCurrency)];
      const price = owedMinor > 0n && heldMinor > 0n && market.priceOf(pairOf(sellCurrency, buyCurrency));
      if (!price || price.stale || price.isReference) continue;
      const rate = rateOn(price, sideOf(price.pair, sellCurrency));
      const enough = exchange(money(buyCurrency, owedMinor), 'buy', rate);
      const fixedSide = enough.sell.minor <= heldMinor ? 'buy' : 'sell';
      const { sell, buy } =
        fixedSide === 'buy' ? enough : exchange(money(sellCurrency, heldMinor), 'sell', rate);
      if (buy.minor === 0n) continue;
      net.set(sellCurrency, heldMinor - sell.minor).set(buyCurrency, buy.minor - owedMinor);
      const sides = { sellCurrency, sellMinor: sell.minor, buyCurrency, buyMinor: buy.minor };
      deals.push({ ...sides, pair: rate.pair, rate: rate.value, fixedSide });
    }
  }
  const stillOwed = [...net]
    .filter(([, minor]) => minor < 0n)
    .map(([currency, minor]) => money(currency, -minor));
  return { deals, stillOwed };
}

/** Returns the conversions that it booked. */
export async function setOff(context: CommandContext<User>, companyId: string) {
  const today = await todayOf(context);
  const dueLoans = async () =>
    (await openLoansOf(context, companyId)).filter(({ dueDate }) => dueDate <= today);
  async function collect(): Promise<void> {
    for (const { currency } of await debtsOf(context, companyId))
      await meetRequests(context, companyId, currency);
    for (const { id } of await dueLoans()) await serviceLoan(context, id);
  }

  await collect();
  const amounts = [
    ...(await debtsOf(context, companyId)).map(negated),
    ...(await dueLoans()).map((loan) => money(loan.currency, -totalOwedOn(loan))),
    ...(await walletsOf(context, companyId)).map(({ currency, available }) => money(currency, available)),
  ];
  const booked = [];
  for (const deal of planSetOff(amounts, context.market).deals)
    booked.push(await bookSetOff(context, companyId, deal));
  await collect();
  return booked;
}
