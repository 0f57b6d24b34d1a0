// Reads a deal as the contracts that the rules see in it. These tables belong to other modules.
import { tradeDateAt } from '#shared/calendar/zone';
import { legsOf } from '#shared/modules/dealing/options/structure';
import type { LineEvent } from '#shared/modules/services/derivative-reports/line';
import { spotDate } from '#shared/calendar/value-date';
import type { Deal } from '#shared/money/deal';
import { convert } from '#shared/money/exchange';
import { amountOf, money, parseMoney } from '#shared/money/money';
import { baseOf, counterOf } from '#shared/money/pair';
import type { ReadContext } from '#gateway/platform/commands/context';
import { executedAtOf, getConversion, type Conversion } from '../../dealing/conversions/index.js';
import { dealOfLeg, exercisedRoleOf, getOption, type Option } from '../../dealing/options/index.js';
import { calendarOf } from '../../market/pricing/index.js';
import type { Amount, DealKind, Trade } from './store.js';

type AsBooked = Omit<
  Trade,
  'id' | 'turn' | 'code' | 'givenUti' | 'priorId' | 'ending' | 'endedAt' | 'exclusion' | 'sentAs'
>;

export interface Ending {
  readonly event: LineEvent;
  readonly at: Date;
  /** To the client. */
  readonly cost: Amount | null;
}

export interface Booked {
  readonly contract: AsBooked;
  /** False for a cover that settles by spot. */
  readonly isDerivative: boolean;
  readonly opening: LineEvent;
  /** The conversion that it is a part or a later date of. */
  readonly priorDealId: string | null;
  readonly ending: Ending | null;
}

const amountIn = (currency: string, minor: bigint): Amount => ({
  currency,
  amount: amountOf(money(currency, minor)),
});

const legsIn = (pair: string, minorOf: (currency: string) => bigint) => ({
  baseAmount: amountIn(baseOf(pair), minorOf(baseOf(pair))).amount,
  counterAmount: amountIn(counterOf(pair), minorOf(counterOf(pair))).amount,
});

const houseLegsOf = (deal: Deal) =>
  legsIn(deal.pair, (currency) => (currency === deal.sellCurrency ? deal.sellMinor : -deal.buyMinor));

const costOf = ({ marginCurrency, costMinor }: Conversion | Option) =>
  costMinor ? amountIn(marginCurrency, costMinor) : null;

const CONVERSION_ENDINGS: Partial<Record<string, LineEvent>> = {
  settled: 'matured',
  split: 'split',
  dateChanged: 'dateChanged',
  cancelled: 'cancelled',
  closedOut: 'closedOut',
  corrected: 'corrected',
  voided: 'voided',
};

async function openingOf(context: ReadContext, deal: Conversion): Promise<LineEvent> {
  if (deal.correctsId) return 'rebooked';
  if (!deal.parentId) return deal.timeline[0]?.step === 'carriedOver' ? 'movedIn' : 'dealt';
  const { settlementDate } = await getConversion(context, deal.parentId);
  if (deal.settlementDate === settlementDate) return 'splitOff';
  return deal.settlementDate < settlementDate ? 'predelivered' : 'rolled';
}

async function ofConversion(context: ReadContext, dealId: string): Promise<Booked[]> {
  const deal = await getConversion(context, dealId);
  const { referenceNo, companyId, pair, rate, startDate, settlementDate } = deal;
  const executedAt = (await executedAtOf(context, deal)) ?? new Date(deal.tradeDate);
  const endings = deal.timeline.flatMap(({ step, at }) => {
    const event = CONVERSION_ENDINGS[step];
    return event ? { event, at: new Date(at), cost: costOf(deal) } : [];
  });
  const terms = { ...houseLegsOf(deal), rate, startDate, settlementDate, swapId: null, option: null };
  return [
    {
      contract: {
        kind: 'conversion',
        role: 'whole',
        product: 'forward',
        providerName: null,
        knockedInAt: null,
        dealId,
        referenceNo,
        companyId,
        pair,
        terms: { ...terms, executedAt: executedAt.toISOString() },
        openedAt: deal.dealtAt ?? deal.createdAt,
        expiresOn: settlementDate,
      },
      isDerivative: true,
      opening: await openingOf(context, deal),
      priorDealId: deal.correctsId ? null : deal.parentId,
      ending: endings.at(-1) ?? null,
    },
  ];
}

const OPTION_ENDINGS: Partial<Record<Option['status'], LineEvent>> = {
  exercised: 'exercised',
  lapsed: 'expired',
  knockedOut: 'knockedOut',
  closedOut: 'closedOut',
  void: 'voided',
};

/** Each leg is a contract. The structure's premium is shared among its protections, and the first takes what is left. */
async function ofOption(context: ReadContext, dealId: string): Promise<Booked[]> {
  const option = await getOption(context, dealId);
  const {
    referenceNo,
    companyId,
    pair,
    terms: structure,
    marginCurrency,
    createdAt,
    endedAt,
    cutAt,
  } = option;
  const { quote, expiries, ...quotation } = await context.tx
    .selectFrom('optionQuotations')
    .select(['referenceNo', 'quote', 'expiries'])
    .where('id', '=', option.quotationId)
    .executeTakeFirstOrThrow();
  const [whole, count] = [parseMoney(quote?.premium ?? '0', marginCurrency).minor, BigInt(expiries.length)];
  const premiumMinor = whole / count + (option.expiryDate === expiries[0]?.expiryDate ? whole % count : 0n);
  const knockedIn = option.timeline.find(({ step }) => step === 'knockedIn');
  const legs = legsOf(structure, false);

  return legs.map((leg) => {
    const [{ role, contract }, deal] = [leg, dealOfLeg(structure, leg)];
    const isBarrier = contract.kind !== 'vanilla';
    const isPassedOver = option.status === 'exercised' && exercisedRoleOf(option) !== role;
    const event = isPassedOver ? 'expired' : OPTION_ENDINGS[option.status];
    const cost = role === 'protection' ? costOf(option) : null;
    return {
      contract: {
        kind: 'option',
        dealId,
        role,
        referenceNo,
        companyId,
        providerName: null,
        pair,
        product: isBarrier
          ? ({ call: 'barrierCall', put: 'barrierPut' } as const)[contract.right]
          : contract.right,
        terms: {
          ...houseLegsOf(deal),
          executedAt: createdAt.toISOString(),
          startDate: null,
          settlementDate: option.deliveryDate,
          rate: deal.rate,
          swapId: null,
          option: {
            structure,
            right: contract.right,
            barrier: (isBarrier && structure.barrier) || null,
            premium: amountIn(marginCurrency, role === 'protection' ? premiumMinor : 0n),
            packageId: legs.length * expiries.length > 1 ? quotation.referenceNo : null,
          },
        },
        openedAt: createdAt,
        expiresOn: option.expiryDate,
        knockedInAt: isBarrier && knockedIn ? new Date(knockedIn.at) : null,
      },
      isDerivative: true,
      opening: 'dealt',
      priorDealId: null,
      // What was decided after an outage took effect at the cut.
      ending: event && endedAt ? { event, at: endedAt < cutAt ? endedAt : cutAt, cost } : null,
    };
  });
}

/** A doubted rate is reported as it was agreed, though the books count it at the mid until it is checked. */
async function ofCover(context: ReadContext, dealId: string): Promise<Booked[]> {
  const cover = await context.tx
    .selectFrom('covers')
    .selectAll()
    .where('id', '=', dealId)
    .executeTakeFirstOrThrow();
  const { referenceNo, providerName, pair, valueDate, rate, swapId, createdAt, status } = cover;
  if (rate === null) return [];
  const isVoid = status === 'voided';
  const event = isVoid ? 'voided' : cover.settled && 'matured';
  // A void leaves no legs, so one that came before the cover was listed goes by what was ordered.
  const baseMinor = isVoid ? cover.orderedMinor : cover.baseMinor;
  const counterMinor = isVoid
    ? -convert(money(baseOf(pair), baseMinor), { pair, value: rate }, 'nearest').minor
    : (cover.uncheckedCounterMinor ?? cover.counterMinor);
  const spot = spotDate(pair, tradeDateAt(createdAt), (await calendarOf(context)).isHoliday);
  return [
    {
      contract: {
        kind: 'cover',
        role: 'whole',
        product: 'forward',
        companyId: null,
        knockedInAt: null,
        dealId,
        referenceNo,
        providerName,
        pair,
        terms: {
          ...legsIn(pair, (currency) => (currency === baseOf(pair) ? baseMinor : counterMinor)),
          rate,
          swapId,
          startDate: null,
          settlementDate: valueDate,
          option: null,
          executedAt: createdAt.toISOString(),
        },
        openedAt: createdAt,
        expiresOn: valueDate,
      },
      isDerivative: swapId !== null || valueDate > spot,
      opening: 'dealt',
      priorDealId: null,
      ending: event ? { event, at: context.now, cost: null } : null,
    },
  ];
}

const READERS = { conversion: ofConversion, option: ofOption, cover: ofCover };

export const contractsOf = (context: ReadContext, kind: DealKind, dealId: string) =>
  READERS[kind](context, dealId);
