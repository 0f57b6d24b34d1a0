// The deal that should have been booked, priced on the market as it was when the wrong one was struck.
import { isDeepStrictEqual } from 'node:util';
import { momentIn } from '#shared/calendar/zone';
import { conversionRefusals } from '#shared/modules/dealing/conversions/contract';
import { correctionRefusals, type RightTerms } from '#shared/modules/dealing/conversions/corrections';
import { clientRateOf, dealOf, directionOf, fixedIn } from '#shared/money/deal';
import { sideOf, type Side } from '#shared/money/exchange';
import { amountOf, Decimal, fitsCurrency } from '#shared/money/money';
import { pairOf, rateDecimals } from '#shared/money/pair';
import type { ReadContext } from '#gateway/platform/commands/context';
import {
  datesOf,
  dealAt,
  marginOf,
  marketAt,
  pricerAt,
  type PastMarket,
  type Pricer,
} from '../../../market/pricing/index.js';
import { tenantOf } from '../../../parties/tenants/index.js';
import { draftOf } from '../commands/book.js';
import { termsIn, termsOf, type Conversion, type Correction, type RightPrice } from '../conversion.js';
import { MAX_PERCENT_OFF_MARKET } from '../source.js';
import { conversions } from '../store.js';

/** A deal that seems to carry more was itself mistyped. */
const MAX_OWN_MARGIN_PERCENT = 5;

/** A forward that was moved in has only its trade date. */
export async function struckAtOf(context: ReadContext, deal: Conversion): Promise<Date> {
  if (deal.pastMarket) return new Date(deal.pastMarket.atMs);
  const first = await conversions.get(context, deal.familyId);
  const booked = first.timeline.find(({ step }) => step === 'booked');
  return booked
    ? new Date(booked.at)
    : momentIn((await tenantOf(context)).timeZone, first.tradeDate, '12:00');
}

function requestOf(was: Conversion, terms: RightTerms) {
  const { sellCurrencyCode = was.sellCurrency, buyCurrencyCode = was.buyCurrency } = terms;
  if (sellCurrencyCode === buyCurrencyCode) throw correctionRefusals.currenciesAlike();
  const fixed = fixedIn(was);
  const hasCrossed = fixed.currency === (was.fixedSide === 'sell' ? buyCurrencyCode : sellCurrencyCode);
  const fixedSide = terms.fixedSide ?? ((was.fixedSide === 'sell') === hasCrossed ? 'buy' : 'sell');
  const currency = fixedSide === 'sell' ? sellCurrencyCode : buyCurrencyCode;
  const amount = terms.amount ?? (currency === fixed.currency ? amountOf(fixed) : undefined);
  if (amount === undefined) throw correctionRefusals.amountNeeded({ currency });
  if (!fitsCurrency(amount, currency)) throw conversionRefusals.amountTooPrecise({ currency });
  return { sellCurrencyCode, buyCurrencyCode, fixedSide, amount };
}

type Dates = ReturnType<typeof datesOf> & { readonly areSame: boolean };

/** They are judged as on the day of the deal, so a spot date may by now be past. */
function rightDatesOf(was: Conversion, terms: RightTerms, pair: string, pricer: Pricer): Dates {
  const asked = was.settlesWhenFunded ? null : was.settlementDate;
  const { settlementDate: given = asked } = terms;
  // A deal that settles when funded shows a date too, and repeating that alone asks for no change.
  const settlementDate = given === was.settlementDate && !terms.settlementType ? asked : given;
  const spotDate = pricer.spotDate(pair);
  const keepsWindow =
    was.startDate !== null &&
    settlementDate !== null &&
    settlementDate > spotDate &&
    settlementDate > was.startDate;
  const { startDate = keepsWindow ? was.startDate : null } = terms;
  return pair === was.pair && settlementDate === asked && startDate === was.startDate
    ? { type: was.type, requestedDate: asked, startDate, spotDate, areSame: true }
    : { ...datesOf(pricer, pair, { settlementDate, startDate }), areSame: false };
}

interface Pricing {
  readonly was: Conversion;
  readonly past: PastMarket;
  readonly pricer: Pricer;
  readonly side: Side;
  readonly dates: Dates;
}

const isSameWay = ({ was, past, side }: Pricing) => past.pair === was.pair && side === directionOf(was);

/** A deal's own cost may be a provider's rate or a strike, so for another date only the forward points are changed. */
function costOf(pricing: Pricing): Pick<RightPrice, 'costRate' | 'evidence'> {
  const { was, past, pricer, side, dates } = pricing;
  const sameWay = isSameWay(pricing);
  if (sameWay && dates.areSame) return { costRate: was.costRate, evidence: 'kept' };
  const market = pricer.costRate(
    past.pair,
    side,
    dates.requestedDate ?? dates.spotDate,
    dates.startDate,
  ).value;
  const isAsStruck =
    was.optionId === null && was.parentId === null && was.timeline.some(({ step }) => step === 'booked');
  if (!sameWay || (['second', 'candle'].includes(past.evidence) && isAsStruck))
    return { costRate: market, evidence: past.evidence };
  const points = Decimal(market).minus(
    pricer.costRate(past.pair, side, was.settlementDate, was.startDate).value,
  );
  return {
    costRate: points.plus(was.costRate).toFixed(Math.max(rateDecimals(past.pair), decimalsIn(was.costRate))),
    evidence: past.evidence === 'kept' ? 'kept' : 'ownCost',
  };
}

const decimalsIn = (rate: string) => rate.split('.')[1]?.length ?? 0;

/** What the house keeps of a rate, as a percentage of its cost. */
const marginIn = (side: Side, rate: string, costRate: string) =>
  Decimal(rate)
    .div(costRate)
    .minus(1)
    .times(side === 'sell' ? -100 : 100);

async function priceOf(
  context: ReadContext,
  pricing: Pricing,
  companyId: string,
  { exchangeRate, reprice }: RightTerms,
): Promise<RightPrice> {
  const { was, past, side, dates } = pricing;
  const { pair } = past;
  if (reprice && exchangeRate !== undefined) throw correctionRefusals.rateAndReprice();
  const cost = { ...costOf(pricing), past };
  const { costRate } = cost;
  const usualPercent = () => marginOf(context, companyId, dates.type === 'spot' ? 'spot' : 'forward', pair);
  if (exchangeRate === undefined && (reprice || !isSameWay(pricing))) {
    const rate = clientRateOf({ pair, value: costRate }, side, await usualPercent(), past).value;
    return { ...cost, rate, lossIsError: false };
  }

  const given = Decimal(exchangeRate ?? was.rate);
  const margin = marginIn(side, given.toFixed(), costRate);
  if (isSameWay(pricing) && given.eq(was.rate))
    return {
      ...cost,
      rate: was.rate,
      lossIsError: costRate === was.costRate ? was.lossIsError : margin.lt(0),
    };

  const decimals = rateDecimals(pair);
  if (!given.round(decimals).eq(given)) throw correctionRefusals.rateTooPrecise({ decimals });
  const own = marginIn(directionOf(was), was.rate, was.costRate);
  const margins = [await usualPercent(), '0', ...(own.lte(MAX_OWN_MARGIN_PERCENT) ? [own] : [])];
  if (
    margin.lt(-MAX_PERCENT_OFF_MARKET) ||
    margins.every((each) => margin.minus(each).gt(MAX_PERCENT_OFF_MARKET))
  )
    throw correctionRefusals.clientRateOffMarket({ rate: costRate });
  return { ...cost, rate: given.toFixed(decimals), lossIsError: margin.lt(0) };
}

/** It is for the same client and currencies, and for no more. */
export const isWithin = (was: Conversion, is: Conversion) =>
  is.companyId === was.companyId &&
  is.sellCurrency === was.sellCurrency &&
  is.buyCurrency === was.buyCurrency &&
  (is.fixedSide === 'sell' ? is.sellMinor <= was.sellMinor : is.buyMinor <= was.buyMinor);

/** Another client learns nothing of the first, and a family sells one currency for one client. */
function inherited(was: Conversion, draft: Conversion, correction: Asking): Conversion {
  const corrected = { ...draft, correctsId: was.id, commentInternal: was.commentInternal };
  const { comment, createdById, createdBy, byStaff, orderId, optionId } = was;
  const author = { comment, createdById, createdBy, byStaff };
  if (draft.companyId !== was.companyId)
    return { ...corrected, ...(byStaff && { ...author, comment: null }) };
  const isKin = draft.sellCurrency === was.sellCurrency;
  const isLater = draft.settlementDate > was.settlementDate;
  // A later date at the old rate is a rollover, whatever it is called, so its days still count from the first date.
  const isRolled =
    was.settlementDate > was.originalDate ||
    (isLater && !correction.terms.reprice && draft.rate === was.rate);
  return {
    ...corrected,
    ...author,
    orderId,
    optionId,
    parentId: was.id,
    familyId: isKin ? was.familyId : draft.id,
    priority: isKin && !isLater ? was.priority : null,
    originalDate: isRolled ? was.originalDate : draft.settlementDate,
  };
}

type Asking = Pick<Correction, 'requestedById' | 'requestedBy' | 'price'> & { readonly terms: RightTerms };

const essenceOf = (deal: Conversion) => [
  termsIn(deal),
  deal.companyId,
  deal.settlementType,
  deal.creditWeeks,
];

/** The price is worked out once, when the correction is asked for, and is what its second person approves. */
export async function rightDealOf(
  context: ReadContext,
  was: Conversion,
  correction: Asking,
): Promise<{ draft: Conversion; price: RightPrice }> {
  const { terms } = correction;
  const { companyId = was.companyId, settlementType = was.settlementType } = terms;
  const request = requestOf(was, terms);
  const pair = pairOf(request.sellCurrencyCode, request.buyCurrencyCode);
  const past =
    correction.price?.past ??
    (await marketAt(context, pair, (await struckAtOf(context, was)).getTime(), was.pastMarket));
  const pricer = await pricerAt(context, past);
  const dates = rightDatesOf(was, terms, pair, pricer);
  const pricing = { was, past, pricer, dates, side: sideOf(pair, request.sellCurrencyCode) };
  const price = correction.price ?? (await priceOf(context, pricing, companyId, terms));

  const fresh = dealAt(request, { pair, value: price.rate });
  // The rest of a split took what rounding left, which its rate alone would not give back.
  const isSameDeal =
    isSameWay(pricing) && fresh.rate === was.rate && isDeepStrictEqual(fixedIn(fresh), fixedIn(was));
  const priced = { ...(isSameDeal ? dealOf(was) : fresh), ...dates, costRate: price.costRate };
  const struck = termsOf(
    priced,
    settlementType,
    dates.spotDate,
    new Date(past.atMs),
    await tenantOf(context),
  );
  const settlementDate =
    dates.areSame && settlementType === was.settlementType ? was.settlementDate : struck.settlementDate;
  const origin = {
    companyId,
    orderId: null,
    comment: null,
    createdById: correction.requestedById,
    createdBy: correction.requestedBy,
    byStaff: true,
    creditWeeks: settlementType === 'creditFacility' ? (terms.tenorWeeks ?? was.creditWeeks) : null,
  };
  const dated = { ...struck, settlementDate, originalDate: settlementDate };
  const draft = {
    ...inherited(was, await draftOf(context, dated, origin), correction),
    tradeDate: was.tradeDate,
    pastMarket: past,
    lossIsError: price.lossIsError,
  };

  if (isDeepStrictEqual(essenceOf(draft), essenceOf(was))) throw conversionRefusals.nothingChanges();
  if (
    was.optionId !== null &&
    (draft.rate !== was.rate || !isWithin(was, { ...draft, companyId: was.companyId }))
  )
    throw correctionRefusals.optionTermsFixed();
  return { draft, price };
}
