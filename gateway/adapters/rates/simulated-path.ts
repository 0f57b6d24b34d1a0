import { DAY_MS } from '#shared/calendar/date';

/** Units for one euro. Source: the European Central Bank's reference rates of 28 May 2026. */
const PER_EURO: Readonly<Record<string, number>> = {
  ...{ EUR: 1, USD: 1.1617, GBP: 0.86665, AUD: 1.6318, NZD: 1.9713, CAD: 1.6094, CHF: 0.9167, JPY: 185.24 },
  ...{ CNY: 7.8762, HKD: 9.1015, SGD: 1.4865, INR: 111.1705, IDR: 20737.51, KRW: 1745.84, MYR: 4.6212 },
  ...{ PHP: 71.51, THB: 37.988, SEK: 10.8215, NOK: 10.794, DKK: 7.4729, PLN: 4.2335, HUF: 355.28 },
  ...{ ZAR: 18.9939, MXN: 20.2002, BRL: 5.8928 },
};

export const SIMULATED_CURRENCIES = Object.keys(PER_EURO);

/** Managed currencies move less against the US dollar than floating ones. */
const CALMNESS: Readonly<Record<string, number>> = { USD: 0, HKD: 0.05, CNY: 0.35, SGD: 0.6 };

const DAILY_SWING = 0.003;
const PERIODS_MS = Array.from({ length: 10 }, (_, octave) => 2500 * 4 ** octave);

/** The same number from -1 to 1 for the same seed and step. */
function jitter(seed: number, step: number): number {
  let bits = Math.imul(step ^ seed, 0x9e3779b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b) + seed;
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) / 2 ** 31;
}

/**
 * A currency's simulated worth in US dollars. It adds slow and fast wobbles, each as large as the square root of its
 * period, as in a random walk. Being a function of time alone, it has a past to chart and carries on across restarts.
 */
export function dollarsPerUnit(currency: string, atMs: number): number {
  let drift = 0;
  PERIODS_MS.forEach((periodMs, octave) => {
    const seed = Math.imul(parseInt(currency, 36), 7919) + octave * 104_729;
    const [step, part] = [Math.floor(atMs / periodMs), (atMs % periodMs) / periodMs];
    drift += (jitter(seed, step) * (1 - part) + jitter(seed, step + 1) * part) * Math.sqrt(periodMs / DAY_MS);
  });
  return (
    ((PER_EURO.USD ?? NaN) / (PER_EURO[currency] ?? NaN)) *
    Math.exp(drift * DAILY_SWING * (CALMNESS[currency] ?? 1))
  );
}
