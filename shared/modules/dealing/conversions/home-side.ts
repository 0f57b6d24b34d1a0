import { convert, type Rate } from '../../../money/exchange.js';
import { money, type Money } from '../../../money/money.js';
import { boughtIn, soldIn, type Deal } from '../../../money/deal.js';

/** A deal with the side in which its margin, its losses and the cost of changing it are counted. */
export interface HomeDeal extends Deal {
  readonly marginCurrency: string;
}

/** The tenant's own currency if the deal has it, else the one that the client sells. */
export function marginCurrencyOf(
  deal: Pick<Deal, 'sellCurrency' | 'buyCurrency'>,
  baseCurrency: string,
): string {
  return deal.buyCurrency === baseCurrency ? baseCurrency : deal.sellCurrency;
}

export const paysHome = (deal: HomeDeal) => deal.sellCurrency === deal.marginCurrency;
export const homeIn = (deal: HomeDeal): Money => (paysHome(deal) ? soldIn(deal) : boughtIn(deal));
export const foreignIn = (deal: HomeDeal): Money => (paysHome(deal) ? boughtIn(deal) : soldIn(deal));

/** What the foreign side comes to at a rate. */
export const worthMinor = (deal: HomeDeal, rate: Rate): bigint =>
  convert(foreignIn(deal), rate, 'nearest').minor;

/**
 * How much worse the contract is than a market rate, or negative when it is better. Selling USD 1,000,000 at
 * AUDUSD 0.70 gives AUD 1,428,571.43, and at 0.60 it would give 1,666,666.67: a loss of 238,095.24.
 */
export function lossOf(deal: HomeDeal, market: Rate): Money {
  const paidOver = worthMinor(deal, { pair: deal.pair, value: deal.rate }) - worthMinor(deal, market);
  return money(deal.marginCurrency, paysHome(deal) ? paidOver : -paidOver);
}
