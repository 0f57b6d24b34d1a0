import { addDays, isWeekend } from '#shared/calendar/date';
import { dateIn, momentIn } from '#shared/calendar/zone';
import type { ReferenceFile } from '#gateway/modules/market/rate-sources/index';
import type { Clock } from '#gateway/platform/clock';
import { dollarsPerUnit, SIMULATED_CURRENCIES } from './simulated-path.js';

const DAYS = 30;
const FIXING_ZONE = 'Europe/Berlin';

function perEuroAt(atMs: number): Record<string, string> {
  const euro = dollarsPerUnit('EUR', atMs);
  return Object.fromEntries(
    SIMULATED_CURRENCIES.filter((currency) => currency !== 'EUR').map((currency) => [
      currency,
      (euro / dollarsPerUnit(currency, atMs)).toPrecision(5),
    ]),
  );
}

/** Sandbox: the simulated market at the hour of each weekday's fixing. */
export function simulatedFixings(clock: Clock): ReferenceFile {
  return {
    name: 'Simulated daily rates',
    everyMs: 3_600_000,
    fetch() {
      const now = clock.now();
      const fixings = Array.from({ length: DAYS }, (_, back) => addDays(dateIn(FIXING_ZONE, now), -back))
        .map((day) => ({ day, atMs: momentIn(FIXING_ZONE, day, '14:10').getTime() }))
        .filter(({ day, atMs }) => !isWeekend(day) && atMs <= now.getTime());
      return Promise.resolve(fixings.map(({ day, atMs }) => ({ day, perEuro: perEuroAt(atMs) })));
    },
  };
}
