// The dates, rates and volatility that the formulas are given.
import { addDays, addMonths, DAY_MS } from '#shared/calendar/date';
import { openFor, rollTo, spotDate } from '#shared/calendar/value-date';
import { baseOf, counterOf, type Pair } from '#shared/money/pair';
import { structureRefusals } from '#shared/modules/dealing/options/contract';
import type { Structure } from '#shared/modules/dealing/options/structure';
import type { ExpiryConditions } from '#shared/modules/dealing/options/valuation';
import { pricingRefusals } from '#shared/modules/market/pricing/contract';
import { dayBasisOf, percentAt, type Curve } from '#shared/modules/market/pricing/forward';
import type { ReadContext } from '#gateway/platform/commands/context';
import { calendarOf, curvesOf, pricerOf } from '../../market/pricing/index.js';
import { cutOf } from './option.js';
import type { Expiry } from './quotation.js';
import { volatilities, volatilityAt } from './volatility.js';

type Schedule = Pick<Structure, 'firstExpiry' | 'repeatType' | 'totalExpiries'>;

function nthDate({ firstExpiry, repeatType }: Schedule, index: number): string {
  if (repeatType === 'weekly' || repeatType === 'fortnightly')
    return addDays(firstExpiry, index * (repeatType === 'weekly' ? 7 : 14));
  return addMonths(firstExpiry, index * (repeatType === 'quarterly' ? 3 : 1));
}

/** An expiry on a closed day moves to the next open one, but always after the one before it. Each delivers at its own spot date. */
export async function expiriesOf(context: ReadContext, pair: Pair, schedule: Schedule): Promise<Expiry[]> {
  const { repeatType, totalExpiries, firstExpiry } = schedule;
  if (repeatType !== 'none' && totalExpiries < 2) throw structureRefusals.tooFewExpiries();
  if (repeatType === 'none' && totalExpiries > 1) throw structureRefusals.repeatNeeded();
  if (cutOf(firstExpiry) <= context.now) throw structureRefusals.expiryInPast();

  const [{ isHoliday }, pricer] = [await calendarOf(context), await pricerOf(context)];
  const expiries: Expiry[] = [];
  for (let index = 0; index < totalExpiries; index++) {
    const [date, last] = [nthDate(schedule, index), expiries.at(-1)?.expiryDate ?? ''];
    const expiryDate = rollTo(openFor(pair, isHoliday), date > last ? date : addDays(last, 1));
    const deliveryDate = spotDate(pair, expiryDate, isHoliday);
    pricer.requireOpen(pair, deliveryDate);
    expiries.push({ expiryDate, deliveryDate });
  }
  return expiries;
}

export type Model = (pair: Pair, expiry: Pick<Expiry, 'expiryDate'>) => ExpiryConditions;
type Tables = ReadonlyMap<string, Curve>;

const LEAST_VOLATILITY = 0.001;

/** `volatilityPoints` are added to every volatility, for a what-if. */
export async function modelOf(context: ReadContext, volatilityPoints = 0): Promise<Model> {
  return modelOver(await curvesOf(context), await volatilities.all(context), context.now, volatilityPoints);
}

export function modelOver(curves: Tables, table: Tables, now: Date, volatilityPoints = 0): Model {
  return (pair, { expiryDate }) => {
    const percents = table.get(pair);
    if (!percents) throw structureRefusals.noVolatility({ pair });
    const days = Math.max(0, cutOf(expiryDate).getTime() - now.getTime()) / DAY_MS;
    const term = Math.max(1, Math.round(days));

    /** The continuous rate that grows money as the curve's simple rate does. */
    function rateOf(currency: string): number {
      const curve = curves.get(currency);
      if (!curve) throw pricingRefusals.noCurve({ pair });
      return (
        (Math.log1p((percentAt(curve, term).toNumber() * term) / (100 * dayBasisOf(currency))) * 365) / term
      );
    }
    return {
      years: days / 365,
      domesticRate: rateOf(counterOf(pair)),
      foreignRate: rateOf(baseOf(pair)),
      volatility: Math.max(LEAST_VOLATILITY, volatilityAt(percents, days) + volatilityPoints / 100),
    };
  };
}
