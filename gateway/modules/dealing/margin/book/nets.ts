// A client's deals netted by pair, each date at its own forward points. No tick changes a net, so one costs a client
// two products for each pair. They only bound the loss: no amount that is called comes from here.
import { memoize } from 'es-toolkit/function';
import type { CalendarDate } from '#shared/calendar/date';
import { midOf, valueIn } from '#shared/money/market';
import { money } from '#shared/money/money';
import { baseOf, counterOf, rateDecimals, type Pair } from '#shared/money/pair';
import { isStale } from '#streams/risk/holdings';
import type { ForwardCurve } from '../../../market/pricing/index.js';
import type { Client, Deal } from './clients.js';
import type { Marker } from './marker.js';

/** In minor units. The gross sums add every deal as positive, since errors need not cancel when deals do. */
interface Net extends Record<'base' | 'counter' | 'grossBase' | 'grossCounter' | 'deals', number> {
  readonly pair: Pair;
  readonly curve: ForwardCurve;
}

/** So large that what one minor unit is worth comes out to more digits than matter. */
const SAMPLE_MINOR = 10n ** 18n;
/** Far more than a factor's last decimal and the floats lose between them. */
const IMPRECISION = 1e-9;

const kept = new WeakMap<readonly Deal[], readonly Net[]>();
const factors = new WeakMap<ForwardCurve, Map<CalendarDate, number>>();

function factorOn(curve: ForwardCurve, date: CalendarDate): number {
  const known = factors.get(curve) ?? new Map<CalendarDate, number>();
  const factor = known.get(date) ?? curve.factorOn(date).toNumber();
  factors.set(curve, known.set(date, factor));
  return factor;
}

function netsOf(deals: readonly Deal[], { pricer }: Marker): readonly Net[] {
  const known = kept.get(deals);
  if (known?.every(({ pair, curve }) => curve === pricer.forwardCurve(pair))) return known;
  const nets = new Map<Pair, Net>();
  for (const { currencyPair: pair, settlementDate, baseMinor, counterMinor } of deals) {
    const curve = pricer.forwardCurve(pair);
    const net = nets.get(pair) ?? {
      pair,
      curve,
      base: 0,
      counter: 0,
      grossBase: 0,
      grossCounter: 0,
      deals: 0,
    };
    const [factor, base, counter] = [
      factorOn(curve, settlementDate),
      Number(baseMinor),
      Number(counterMinor),
    ];
    net.base += base * factor;
    net.counter += counter;
    net.grossBase += Math.abs(base) * (1 + factor);
    net.grossCounter += Math.abs(counter);
    net.deals++;
    nets.set(pair, net);
  }
  const fresh = [...nets.values()];
  kept.set(deals, fresh);
  return fresh;
}

/** What a minor unit of each side is worth, and by what share a forward rate's last decimal can move a factor. */
function pricesOf(pair: Pair, { market, currency }: Marker) {
  if (isStale([{ currencyPair: pair }], market, currency)) return 'stale';
  const price = market.priceOf(pair);
  if (!price) return undefined;
  const unitOf = (side: string) =>
    Number(valueIn(currency, money(side, SAMPLE_MINOR), market)?.minor) / Number(SAMPLE_MINOR);
  const lastDecimal = 10 ** -(rateDecimals(pair) + 1) / midOf(price).toNumber();
  return { base: unitOf(baseOf(pair)), counter: unitOf(counterOf(pair)), lastDecimal };
}

/**
 * Returns the function that gives the least and the most that a client's loss can be, deal by deal. They lie a few
 * millionths of its deals apart. While a price is stale the one loss is undefined. It cannot tell for a client
 * with options.
 */
export function lossBoundsIn(marker: Marker): (client: Client) => (bigint | undefined)[] | undefined {
  const pricesFor = memoize((pair: Pair) => pricesOf(pair, marker));
  return ({ deals, options }) => {
    if (options.length > 0) return undefined;
    let [loss, slack] = [0, 1];
    for (const net of netsOf(deals, marker)) {
      const prices = pricesFor(net.pair);
      if (!prices) return undefined;
      if (prices === 'stale') return [undefined];
      loss -= net.base * prices.base + net.counter * prices.counter;
      slack +=
        net.grossBase * prices.base * (prices.lastDecimal + IMPRECISION) +
        net.grossCounter * prices.counter * IMPRECISION +
        // Each deal is rounded three times.
        net.deals * (prices.base + 2);
    }
    return [BigInt(Math.floor(loss - slack)), BigInt(Math.ceil(loss + slack))];
  };
}
