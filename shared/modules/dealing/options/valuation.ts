// The gateway quotes, and the console reprices on each tick, by these same sums.
import { roundRate } from '../../../money/exchange.js';
import { amountOf, Decimal, money, roundMoney, type Money } from '../../../money/money.js';
import { baseOf } from '../../../money/pair.js';
import { greeksBy, isCrossed, priceWithWindow, type Conditions, type Greeks } from './formulas.js';
import { structureRefusals } from './refusals.js';
import {
  favourOf,
  legExercisedAt,
  legsOf,
  pairIn,
  protectedIn,
  soundStructure,
  WINDOW_DAYS,
  type Leg,
  type Structure,
  type Struck,
} from './structure.js';

export type ExpiryConditions = Omit<Conditions, 'spot'>;
export const SOLVABLE = ['strike', 'obligationStrike'] as const;
type Solvable = (typeof SOLVABLE)[number];

function inBase(terms: Structure, amount: Money, rate: number): number {
  return Number(amountOf(amount)) / (amount.currency === baseOf(pairIn(terms)) ? 1 : rate);
}

/** What one expiry, or `only` one of its legs, is worth to the client, in the counter currency. */
function valuerOf(terms: Struck, touched: boolean, only?: Leg['role']): (at: Conditions) => number {
  const legs = legsOf(terms, touched)
    .filter(({ role }) => role === (only ?? role))
    .map(({ role, amount, contract }) => ({
      contract,
      units: (role === 'protection' ? 1 : -1) * inBase(terms, amount, contract.strike),
    }));
  return (at) =>
    legs.reduce(
      (sum, { contract, units }) =>
        sum + units * priceWithWindow(contract, at, WINDOW_DAYS[terms.windowType] / 365),
      0,
    );
}

export function greeksOfExpiry(terms: Struck, touched: boolean, at: Conditions, only?: Leg['role']): Greeks {
  return greeksBy(
    valuerOf(terms, touched, only),
    at,
    terms.barrier && !touched ? Number(terms.barrier) : undefined,
  );
}

export function valueOfExpiries(
  terms: Struck,
  spot: number,
  expiries: readonly ExpiryConditions[],
  touched = false,
): number {
  const value = valuerOf(terms, touched);
  return expiries.reduce((sum, expiry) => sum + value({ ...expiry, spot }), 0);
}

/** A model's value in the counter currency becomes money here, in either currency of the pair. */
export function moneyOf(terms: Structure, value: number, spot: number, currency: string): Money {
  return roundMoney(Decimal(currency === baseOf(pairIn(terms)) ? value / spot : value), currency, 'nearest');
}

/** A percentage of one expiry's protected amount, in the counter currency. */
export const marginOn = (terms: Structure, spot: number, percent: string) =>
  (inBase(terms, protectedIn(terms), spot) * spot * Number(percent)) / 100;

export interface Ask {
  readonly spot: number;
  readonly expiries: readonly ExpiryConditions[];
  readonly marginPercent: string;
  /** Of the premium. */
  readonly currency: string;
  readonly solveFor?: Solvable | null;
}

function struck(terms: Structure): Struck {
  if (!terms.strike) throw structureRefusals.strikeNeeded();
  if (terms.product === 'collar' && !terms.obligationStrike) throw structureRefusals.bestRateNeeded();
  return { ...terms, strike: terms.strike };
}

const HALVINGS = 30;

/** The best rate for the client at which the premium, margin included, is not above zero. A better rate always costs more. */
function solved(terms: Structure, field: Solvable, { spot, expiries, marginPercent }: Ask): Structure {
  const margin = expiries.length * marginOn(terms, spot, marginPercent);
  const premiumAt = (rate: number) =>
    valueOfExpiries(struck({ ...terms, [field]: String(rate) }), spot, expiries) + margin;
  let [worse, better] = [spot / 2 ** favourOf(terms), spot * 2 ** favourOf(terms)];
  if (
    terms.product === 'vanilla' ||
    (field === 'obligationStrike' && terms.product !== 'collar') ||
    premiumAt(worse) > 0 ||
    premiumAt(better) <= 0
  )
    throw structureRefusals.noZeroCost();
  for (let halving = 0; halving < HALVINGS; halving++) {
    const middle = (worse + better) / 2;
    if (premiumAt(middle) > 0) better = middle;
    else worse = middle;
  }
  return {
    ...terms,
    [field]: roundRate(pairIn(terms), Decimal(worse), favourOf(terms) === 1 ? 'down' : 'up'),
  };
}

/** What rounding a solved rate leaves over goes to the margin, so that the premium is exactly zero. */
export function priceStructure(given: Structure, ask: Ask) {
  const { spot, expiries, currency, solveFor } = ask;
  const terms = soundStructure(
    struck(solveFor ? solved(soundStructure({ ...given, [solveFor]: null }), solveFor, ask) : given),
  );
  const { barrier, barrierType, windowType } = terms;
  const isWatched = expiries.some(({ years }) => years * 365 <= WINDOW_DAYS[windowType]);
  if (barrier && barrierType && isWatched && isCrossed(barrierType, Number(barrier), spot))
    throw structureRefusals.barrierAlreadyCrossed({ rate: Number(spot.toPrecision(7)) });

  const value = moneyOf(terms, valueOfExpiries(terms, spot, expiries), spot, currency);
  const margin = solveFor
    ? money(currency, -value.minor)
    : moneyOf(terms, expiries.length * marginOn(terms, spot, ask.marginPercent), spot, currency);
  return { terms, value, margin, premium: money(currency, value.minor + margin.minor) };
}

/** The plain forward rate, averaged over the expiries. */
export function forwardOf(spot: number, expiries: readonly ExpiryConditions[]): number {
  return (
    expiries.reduce(
      (sum, { domesticRate, foreignRate, years }) =>
        sum + spot * Math.exp((domesticRate - foreignRate) * years),
      0,
    ) / expiries.length
  );
}

/** The rate that the protected amount gets overall, once whatever the option leaves short or over is dealt at the fixing. */
export function effectiveRate(terms: Struck, touched: boolean, fixing: number): number {
  const leg = legExercisedAt(terms, touched, String(fixing));
  if (!leg) return fixing;
  const share = Number(leg.amount.minor) / Number(protectedIn(terms).minor);
  const strike = Number(leg.strike);
  return leg.amount.currency === baseOf(pairIn(terms))
    ? share * strike + (1 - share) * fixing
    : 1 / (share / strike + (1 - share) / fixing);
}

/** From a little below every level that matters to a little above. */
export function rangeOf(
  { strike, obligationStrike, barrier }: Struck,
  spot: number,
): [low: number, high: number] {
  const levels = [
    spot,
    ...[strike, obligationStrike, barrier].flatMap((level) => (level ? Number(level) : [])),
  ];
  return [Math.min(...levels) * 0.95, Math.max(...levels) * 1.05];
}
