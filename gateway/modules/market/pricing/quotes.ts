import { randomUUID } from 'node:crypto';
import type { CalendarDate } from '#shared/calendar/date';
import { dateIn, tradeDateAt } from '#shared/calendar/zone';
import { foretold, refusalIn, refusals, type Refusal } from '#shared/contract/refusal';
import { isOffBy, roundRate, sideOf, type Rate, type Side } from '#shared/money/exchange';
import { amountOf, Decimal } from '#shared/money/money';
import { pairOf, type Pair } from '#shared/money/pair';
import {
  marginIn,
  pricingRefusals,
  type DealRequest,
  type StaffQuoteReply,
} from '#shared/modules/market/pricing/contract';
import { clientRateOf, directionOf, presentSides, rateOn, spreadOf } from '#shared/money/deal';
import type { User } from '#gateway/platform/actor';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { precompiled } from '#gateway/platform/db/precompiled';
import { availableMinor } from '../../money/ledger/index.js';
import { audMinorOfDeal, requireUnfundedRoom, userBreachOf } from '../../money/limits/index.js';
import { tenantOf } from '../../parties/tenants/index.js';
import { unconfirmedCalendars } from './calendars.js';
import { requireDealing } from './halts.js';
import { marginOf, marginSchedulesOf } from './margins.js';
import { dealAt, knownPrice, livePrice } from './price.js';
import { pointsBetween, pricerOf, type Pricer } from './pricer.js';
import type { Quote } from './quote.js';
import { keepQuote } from './record/quote-record.js';

export interface QuoteRequest extends DealRequest {
  readonly settlementDate?: CalendarDate | null;
  readonly startDate?: CalendarDate | null;
  /** A dealer's own cost, such as a provider's price by phone. */
  readonly costRate?: string;
  readonly marginPercent?: string;
}

export function datesOf(
  pricer: Pricer,
  pair: string,
  request: Pick<QuoteRequest, 'settlementDate' | 'startDate'>,
): Pick<Quote, 'type' | 'requestedDate' | 'startDate' | 'spotDate'> {
  const [requestedDate, startDate, spotDate] = [
    request.settlementDate ?? null,
    request.startDate ?? null,
    pricer.spotDate(pair),
  ];
  if (requestedDate) pricer.requireOpen(pair, requestedDate);
  const isForward = requestedDate !== null && requestedDate > spotDate;
  if (startDate && !(isForward && startDate < requestedDate))
    throw pricingRefusals.windowOutOfOrder({ date: spotDate });
  if (startDate && (startDate < pricer.tradeDate || !pricer.isOpen(pair, startDate)))
    throw pricingRefusals.windowStartClosed({ date: startDate });
  return {
    requestedDate,
    startDate,
    spotDate,
    type: startDate ? 'windowForward' : isForward ? 'forward' : 'spot',
  };
}

/** One employee cannot deal off the market, so a dealer's own cost must be near it. */
function dealersCost(market: Rate, given: string, tolerancePercent: string): Rate {
  if (isOffBy(tolerancePercent, given, market.value)) {
    throw pricingRefusals.rateOffMarket({ percent: tolerancePercent, rate: market.value });
  }
  return { pair: market.pair, value: roundRate(market.pair, Decimal(given), 'down') };
}

export async function createQuote(
  context: CommandContext,
  companyId: string,
  request: QuoteRequest,
): Promise<Quote> {
  const { market, now } = context;
  const pair = pairOf(request.sellCurrencyCode, request.buyCurrencyCode);
  const side = sideOf(pair, request.sellCurrencyCode);
  livePrice(market, pair);
  await requireDealing(context, companyId, pair);

  const { quoteFirmSeconds, quoteTolerancePercent } = (await tenantOf(context)).settings;
  const pricer = await pricerOf(context);
  const dates = datesOf(pricer, pair, request);
  const marketCost = pricer.costRate(pair, side, dates.requestedDate ?? dates.spotDate, dates.startDate);
  const basis = pricer.basisOf(pair, dates.type !== 'spot');
  const cost =
    request.costRate === undefined
      ? marketCost
      : dealersCost(marketCost, request.costRate, quoteTolerancePercent);
  // Also when staff give their own, so that nobody deals before treasury has set one.
  const usualPercent = await marginOf(context, companyId, dates.type === 'spot' ? 'spot' : 'forward', pair);
  const marginPercent = request.marginPercent ?? usualPercent;

  const rate = clientRateOf(cost, side, marginPercent, basis);
  const beatsMarket = Decimal(rate.value).cmp(marketCost.value) === (side === 'sell' ? 1 : -1);
  if (request.costRate !== undefined && beatsMarket)
    throw pricingRefusals.rateBeatsMarket({ rate: marketCost.value });

  const quote: Quote = {
    ...dealAt(request, rate),
    ...dates,
    id: randomUUID(),
    companyId,
    costRate: cost.value,
    marginPercent,
    createdAt: now,
    expiresAt: new Date(now.getTime() + quoteFirmSeconds * 1000),
    booked: false,
  };
  await keepQuote(context, quote, { ...basis, isDealersCost: request.costRate !== undefined });
  return quote;
}

/** What a spot quote would give the company now. Undefined when it could not have one. */
export async function spotRateFor(context: ReadContext, companyId: string, pair: Pair, side: Side) {
  const price = context.market.priceOf(pair);
  const percent = marginIn(await marginSchedulesOf(context, companyId), 'spot', pair);
  return price && percent !== undefined ? clientRateOf(rateOn(price, side), side, percent, price) : undefined;
}

/** A quote is honoured until the market has moved against the house by more than its margin plus the tolerance. */
async function requireMarketNear(context: ReadContext, quote: Quote): Promise<void> {
  const { pair, type, requestedDate, startDate } = quote;
  const side = directionOf(quote);
  const cost =
    type === 'spot' || !requestedDate
      ? rateOn(livePrice(context.market, pair), side)
      : (await pricerOf(context)).costRate(pair, side, requestedDate, startDate);
  const againstHousePercent = Decimal(cost.value)
    .div(quote.costRate)
    .minus(1)
    .times(side === 'sell' ? -100 : 100);
  const margin = Decimal(quote.marginPercent).lt(0) ? 0 : quote.marginPercent;
  if (againstHousePercent.gt(Decimal(margin).plus((await tenantOf(context)).settings.quoteTolerancePercent)))
    throw pricingRefusals.marketMoved();
}

/** The company that a quote was made for, so that staff can book it on that company's behalf. */
export async function companyOfQuote({ tx, actor }: ReadContext, id: string): Promise<string> {
  const quote = await tx.selectFrom('quotes').select('companyId').where('id', '=', id).executeTakeFirst();
  if (!quote || (actor.companyId ?? quote.companyId) !== quote.companyId) throw refusals.notFound();
  return quote.companyId;
}

const quoteOfCompany = precompiled((tx, companyId: string, id: string) =>
  tx
    .selectFrom('quotes')
    .selectAll()
    .where((where) => where.and({ id, companyId }))
    .where('change', 'is', null),
);

export async function getQuote({ tx }: ReadContext, companyId: string, id: string): Promise<Quote> {
  const [quote] = await quoteOfCompany(tx, companyId, id);
  if (!quote) throw refusals.notFound();
  return quote;
}

/** Why the quote cannot be booked before it is paid for, if it cannot. */
function objectionToUnfunded(context: ReadContext, quote: Quote): Promise<Refusal | undefined> {
  return refusalIn(requireUnfundedRoom(context, quote.companyId, audMinorOfDeal(context, quote)));
}

/** For Send Money, which leaves its quote unfunded where it may. Where it may not and the wallet is short, this refuses. */
export async function mustPayAtOnce(context: ReadContext, quote: Quote): Promise<boolean> {
  const objection = await objectionToUnfunded(context, quote);
  if (!objection) return false;
  const walletCovers =
    (await availableMinor(context, quote.companyId, quote.sellCurrency)) >= quote.sellMinor;
  if (quote.requestedDate !== null || !walletCovers) throw objection;
  return true;
}

/** A company's quote, if it can still be honoured. Whoever deals on it must then call `markQuoteTaken`. */
export async function lockFirmQuote(context: CommandContext, companyId: string, id: string): Promise<Quote> {
  await context.lockCompany(companyId);
  const { now } = context;
  const quote = await getQuote(context, companyId, id);
  if (quote.booked) throw pricingRefusals.quoteAlreadyBooked();
  if (now >= quote.expiresAt) throw pricingRefusals.quoteExpired();
  if (quote.requestedDate && quote.requestedDate < tradeDateAt(now))
    throw pricingRefusals.dateInPast({ date: tradeDateAt(now) });
  await requireDealing(context, companyId, quote.pair);
  await requireMarketNear(context, quote);
  return quote;
}

export async function presentQuote(context: ReadContext<User>, quote: Quote): Promise<StaffQuoteReply> {
  const { actor, market } = context;
  const userId = actor.kind === 'client' ? actor.id : null;
  const breach = await userBreachOf(context, {
    userId,
    kind: 'conversion',
    audMinor: audMinorOfDeal(context, quote),
  });
  const spotCost = rateOn(knownPrice(market, quote.pair), directionOf(quote)).value;
  const spread = spreadOf(quote, quote.costRate);
  const settlementDate = quote.requestedDate ?? dateIn((await tenantOf(context)).timeZone, quote.createdAt);
  return {
    ...quote,
    ...presentSides(quote),
    exchangeRate: quote.rate,
    settlementDate,
    fundingDueDate: quote.requestedDate ?? quote.spotDate,
    forwardPoints: quote.type === 'spot' ? '0.0' : pointsBetween(quote.pair, spotCost, quote.costRate),
    unconfirmedCalendars: quote.requestedDate ? unconfirmedCalendars(quote.pair, quote.requestedDate) : [],
    quotedAt: quote.createdAt.toISOString(),
    expiresAt: quote.expiresAt.toISOString(),
    needsApproval: breach !== undefined,
    moneyFirst: foretold(await objectionToUnfunded(context, quote), actor.language),
    spread: amountOf(spread),
    profitCurrency: spread.currency,
  };
}
