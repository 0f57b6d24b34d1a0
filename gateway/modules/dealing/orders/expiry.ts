import { addDays, type CalendarDate } from '#shared/calendar/date';
import { momentIn } from '#shared/calendar/zone';
import { orderRefusals, type ExpiryInput } from '#shared/modules/dealing/orders/contract';

/** As the client gave it. Null is good till cancelled. */
export type Expiry = {
  readonly date: CalendarDate;
  readonly time: string | null;
  readonly timeZone: string;
} | null;

export function expiryOf(input: ExpiryInput, defaultZone: string): Expiry {
  const { expiryDate: date, expiryTime: time = null, expiryTimeZone: timeZone = defaultZone } = input;
  return date === undefined ? null : { date, time, timeZone };
}

/** With no time, an order lasts until the next day begins in its own zone. */
export function expiresAt(expiry: Expiry): Date | null {
  if (!expiry) return null;
  const { date, time, timeZone } = expiry;
  return time === null ? momentIn(timeZone, addDays(date, 1), '00:00') : momentIn(timeZone, date, time);
}

export function hasExpired(expiry: Expiry, at: Date): boolean {
  const end = expiresAt(expiry);
  return end !== null && end <= at;
}

export function requireUnexpired(expiry: Expiry, now: Date): void {
  if (expiry && hasExpired(expiry, now)) throw orderRefusals.expiryInPast({ zone: expiry.timeZone });
}

export function presentExpiry(expiry: Expiry) {
  return {
    expiryType: expiry ? ('goodTillDate' as const) : ('goodTillCancel' as const),
    expiryDate: expiry?.date ?? null,
    expiryTime: expiry?.time ?? null,
    expiryTimeZone: expiry?.timeZone ?? null,
    expiresAt: expiresAt(expiry)?.toISOString() ?? null,
  };
}
