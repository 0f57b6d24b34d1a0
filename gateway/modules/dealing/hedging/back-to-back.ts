import { isWeekend } from '#shared/calendar/date';
import { dateIn, momentIn } from '#shared/calendar/zone';
import { amountOf, Decimal, type Money } from '#shared/money/money';
import type { CoverMode } from '#shared/modules/dealing/hedging/contract';
import type { BackToBackRules } from '#shared/modules/dealing/hedging/settings';

interface Candidate {
  readonly mode: CoverMode;
  /** Undefined when it cannot be valued, which counts as large. */
  readonly usd: Money | undefined;
  readonly bookedAt: Date;
}

/** Hours that end before they begin run through midnight. */
function isStaffed(
  { from, to }: NonNullable<BackToBackRules['deskHours']>,
  timeZone: string,
  moment: Date,
): boolean {
  const day = dateIn(timeZone, moment);
  if (isWeekend(day)) return false;
  const [hasOpened, hasClosed] = [
    moment >= momentIn(timeZone, day, from),
    moment >= momentIn(timeZone, day, to),
  ];
  return from < to ? hasOpened && !hasClosed : hasOpened || !hasClosed;
}

export function shouldCover(
  { enabled, aboveUsd, deskHours }: BackToBackRules,
  timeZone: string,
  { mode, usd, bookedAt }: Candidate,
): boolean {
  if (!enabled || mode === 'never') return false;
  const isLarge = aboveUsd !== null && (!usd || Decimal(amountOf(usd)).abs().gt(aboveUsd));
  return mode === 'always' || isLarge || (deskHours !== null && !isStaffed(deskHours, timeZone, bookedAt));
}
