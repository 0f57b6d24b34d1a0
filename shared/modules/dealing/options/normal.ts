// The normal distribution to double precision, and integrals over it.
const LOG_ROOT_TWO_PI = Math.log(2 * Math.PI) / 2;
const TAIL_FROM = 3;
const TAIL_TERMS = 70;

export const density = (x: number) => Math.exp((-x * x) / 2 - LOG_ROOT_TWO_PI);

/** The logarithm of the chance of exceeding a large `x`, by the continued fraction x + 1/(x + 2/(x + …)). */
function logTail(x: number): number {
  let fraction = x;
  for (let term = TAIL_TERMS; term > 0; term--) fraction = x + term / fraction;
  return (-x * x) / 2 - LOG_ROOT_TWO_PI - Math.log(fraction);
}

/** Near the middle it is 1/2 + density × (x + x³/3 + x⁵/(3·5) + …), whose terms never cancel. */
export function cumulative(x: number): number {
  if (x <= -TAIL_FROM) return Math.exp(logTail(-x));
  if (x >= TAIL_FROM) return 1 - Math.exp(logTail(x));
  let sum = x;
  for (let [term, odd] = [x, 3]; Math.abs(term) > 1e-17 * Math.abs(sum); odd += 2) {
    term *= (x * x) / odd;
    sum += term;
  }
  return 0.5 + density(x) * sum;
}

/** e^power × cumulative(x). At low volatility the first overflows and the second underflows, though their product is modest. */
export function scaledCumulative(power: number, x: number): number {
  return Math.exp(power + (x <= -TAIL_FROM ? logTail(-x) : Math.log(cumulative(x))));
}

const INTERVALS = 120;

/** Simpson's rule. */
export function integrate(f: (x: number) => number, from: number, to: number): number {
  const step = (to - from) / INTERVALS;
  if (step <= 0) return 0;
  let sum = f(from) + f(to);
  for (let index = 1; index < INTERVALS; index++) sum += (index % 2 ? 4 : 2) * f(from + index * step);
  return (sum * step) / 3;
}
