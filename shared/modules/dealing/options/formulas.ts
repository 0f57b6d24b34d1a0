// European options under Garman-Kohlhagen, in the counter currency for one unit of the base. Floats are for models only.
import { cumulative, density, integrate, scaledCumulative } from './normal.js';

export const OPTION_KINDS = ['vanilla', 'down-in', 'down-out', 'up-in', 'up-out'] as const;
type OptionKind = (typeof OPTION_KINDS)[number];

/** Rates are continuously compounded. Domestic is the counter currency. */
export interface Conditions {
  readonly spot: number;
  readonly domesticRate: number;
  readonly foreignRate: number;
  readonly volatility: number;
  readonly years: number;
}

export interface Contract {
  readonly kind: OptionKind;
  readonly right: 'call' | 'put';
  readonly strike: number;
  readonly barrier?: number;
  /** Paid when a knock-out is hit, or at expiry if a knock-in never is. */
  readonly rebate?: number;
}

/** With less deviation than this, the rate simply follows its forward. */
const CERTAIN = 1e-7;

const signOf = ({ right }: Contract) => (right === 'call' ? 1 : -1);
const deviationOf = ({ volatility, years }: Conditions) => volatility * Math.sqrt(years);
const carryOf = ({ domesticRate, foreignRate }: Conditions) => domesticRate - foreignRate;

/** The chances of exercise as the base currency and the counter currency measure them: N(±d1) and N(±d2). */
function chancesOf(contract: Contract, at: Conditions): [number, number] {
  const [sign, deviation] = [signOf(contract), deviationOf(at)];
  const moneyness = Math.log(at.spot / contract.strike) + carryOf(at) * at.years;
  const chance = (shift: number) =>
    deviation < CERTAIN
      ? (Math.sign(sign * moneyness) + 1) / 2
      : cumulative(sign * (moneyness / deviation + shift));
  return [chance(deviation / 2), chance(-deviation / 2)];
}

function vanilla(contract: Contract, at: Conditions): number {
  const [inBase, inCounter] = chancesOf(contract, at);
  const value =
    at.spot * Math.exp(-at.foreignRate * at.years) * inBase -
    contract.strike * Math.exp(-at.domesticRate * at.years) * inCounter;
  return Math.max(0, signOf(contract) * value);
}

export function isCrossed(side: 'up' | 'down', barrier: number, rate: number): boolean {
  return side === 'up' ? rate >= barrier : rate <= barrier;
}

const sideOfKind = (kind: OptionKind): 'up' | 'down' => (kind.startsWith('up') ? 'up' : 'down');

/** The chance that a barrier `distance` away in logarithms is touched within `years`. */
function touchChance(distance: number, at: Conditions, years: number): number {
  const deviation = at.volatility * Math.sqrt(years);
  if (deviation === 0) return 0;
  const [drift, sign] = [carryOf(at) - at.volatility ** 2 / 2, Math.sign(distance)];
  return (
    cumulative((sign * (drift * years - distance)) / deviation) +
    scaledCumulative(
      (2 * drift * distance) / at.volatility ** 2,
      (-sign * (drift * years + distance)) / deviation,
    )
  );
}

/** What one unit, paid at the moment of the touch, is worth now. */
function paidAtTouch(distance: number, at: Conditions): number {
  const { domesticRate: rate, volatility, years } = at;
  const [mu, deviation, sign] = [carryOf(at) / volatility ** 2 - 0.5, deviationOf(at), -Math.sign(distance)];
  const lambda = Math.sqrt(mu ** 2 + (2 * rate) / volatility ** 2);
  // A negative rate can leave the closed form without a real root.
  if (Number.isNaN(lambda)) {
    const discounted = (time: number) => Math.exp(-rate * time) * touchChance(distance, at, time);
    return discounted(years) + rate * integrate(discounted, 0, years);
  }
  const term = (root: number) =>
    scaledCumulative((mu + root) * distance, sign * (distance / deviation + root * deviation));
  return term(lambda) + term(-lambda);
}

/**
 * A knock-out without its rebate, by reflection: the payoff on the barrier's live side, less the same payoff seen from
 * the spot's mirror image in the barrier. All eight of Reiner and Rubinstein's cases follow from it.
 */
function survivor(contract: Contract, barrier: number, at: Conditions): number {
  const { strike, right, kind } = contract;
  const isUp = sideOfKind(kind) === 'up';
  const low = Math.max(right === 'call' ? strike : 0, isUp ? 0 : barrier);
  const high = Math.min(right === 'call' ? Infinity : strike, isUp ? barrier : Infinity);
  if (low >= high) return 0;

  const [deviation, distance, mu] = [
    deviationOf(at),
    Math.log(barrier / at.spot),
    carryOf(at) / at.volatility ** 2 - 0.5,
  ];
  // Each chance is measured from the live side's far end, which keeps the mirror's terms small.
  const away = isUp ? -1 : 1;
  function payoffFrom(logSpot: number, power: number): number {
    const chance = (shift: number) => {
      const beyond = (level: number) =>
        scaledCumulative(power, away * ((logSpot - Math.log(level)) / deviation + (mu + shift) * deviation));
      return away * (beyond(low) - beyond(high));
    };
    return (
      Math.exp(logSpot - at.foreignRate * at.years) * chance(1) -
      strike * Math.exp(-at.domesticRate * at.years) * chance(0)
    );
  }
  const logSpot = Math.log(at.spot);
  return Math.max(
    0,
    signOf(contract) * (payoffFrom(logSpot, 0) - payoffFrom(logSpot + 2 * distance, 2 * mu * distance)),
  );
}

export function priceOf(contract: Contract, at: Conditions): number {
  const { kind, barrier, rebate = 0 } = contract;
  const plain = vanilla(contract, at);
  if (kind === 'vanilla' || barrier === undefined) return plain;

  const [side, knocksIn] = [sideOfKind(kind), kind.endsWith('in')];
  const [distance, discount] = [Math.log(barrier / at.spot), Math.exp(-at.domesticRate * at.years)];
  if (isCrossed(side, barrier, at.spot)) return knocksIn ? plain : rebate;
  if (deviationOf(at) < CERTAIN) {
    if (!isCrossed(side, barrier, at.spot * Math.exp(carryOf(at) * at.years)))
      return knocksIn ? rebate * discount : plain;
    return knocksIn ? plain : rebate * Math.exp((-at.domesticRate * distance) / carryOf(at));
  }
  const out = Math.min(plain, survivor(contract, barrier, at));
  if (rebate === 0) return knocksIn ? plain - out : out;
  return knocksIn
    ? plain - out + rebate * discount * (1 - touchChance(distance, at, at.years))
    : out + rebate * paidAtTouch(distance, at);
}

const DEVIATIONS = 6;

/** For a barrier that is watched only in the last `windowYears`: the closed form, averaged over the spot when the window opens. */
export function priceWithWindow(contract: Contract, at: Conditions, windowYears: number): number {
  const wait = at.years - windowYears;
  if (wait <= 0 || contract.barrier === undefined || contract.kind === 'vanilla')
    return priceOf(contract, at);
  const deviation = at.volatility * Math.sqrt(wait);
  const centre = at.spot * Math.exp((carryOf(at) - at.volatility ** 2 / 2) * wait);
  const kink = Math.max(
    -DEVIATIONS,
    Math.min(DEVIATIONS, Math.log(contract.barrier / centre) / deviation || 0),
  );
  const weighted = (z: number) =>
    density(z) * priceOf(contract, { ...at, spot: centre * Math.exp(deviation * z), years: windowYears });
  return (
    Math.exp(-at.domesticRate * wait) *
    (integrate(weighted, -DEVIATIONS, kink) + integrate(weighted, kink, DEVIATIONS))
  );
}

export interface Greeks {
  readonly price: number;
  /** Spot delta, not adjusted for the premium. */
  readonly delta: number;
  readonly gamma: number;
  /** For one point of volatility. */
  readonly vega: number;
  /** For one day. */
  readonly theta: number;
}

const [SPOT_STEP, VOLATILITY_STEP, DAY] = [1e-4, 1e-4, 1 / 365];

/** By repricing. Steps in the spot stay on its own side of the barrier. */
export function greeksBy(price: (at: Conditions) => number, at: Conditions, barrier?: number): Greeks {
  const size = at.spot * SPOT_STEP;
  const gap = barrier === undefined ? Infinity : at.spot - barrier;
  const centre = gap !== 0 && Math.abs(gap) < size ? at.spot + Math.sign(gap) * size : at.spot;
  const [down, middle, up] = [
    price({ ...at, spot: centre - size }),
    price({ ...at, spot: centre }),
    price({ ...at, spot: centre + size }),
  ];
  const [now, gamma] = [centre === at.spot ? middle : price(at), (up - 2 * middle + down) / size ** 2];
  return {
    price: now,
    delta: (up - down) / (2 * size) + gamma * (at.spot - centre),
    gamma,
    vega: (price({ ...at, volatility: at.volatility + VOLATILITY_STEP }) - now) / (100 * VOLATILITY_STEP),
    theta: price({ ...at, years: Math.max(0, at.years - DAY) }) - now,
  };
}

export function greeksOf(contract: Contract, at: Conditions): Greeks {
  const { kind, barrier, rebate = 0 } = contract;
  if (kind !== 'vanilla' && barrier !== undefined) {
    if (!isCrossed(sideOfKind(kind), barrier, at.spot))
      return greeksBy((moved) => priceOf(contract, moved), at, barrier);
    if (kind.endsWith('out')) return { price: rebate, delta: 0, gamma: 0, vega: 0, theta: 0 };
  }
  const delta = signOf(contract) * Math.exp(-at.foreignRate * at.years) * chancesOf(contract, at)[0];
  return { ...greeksBy((moved) => vanilla(contract, moved), at), delta };
}
