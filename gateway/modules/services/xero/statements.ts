import { randomUUID } from 'node:crypto';
import { addDays, type CalendarDate } from '#shared/calendar/date';
import { dateIn, momentIn } from '#shared/calendar/zone';
import { amountOf, money } from '#shared/money/money';
import type { ReadContext } from '#gateway/platform/commands/context';
import { tenantOf } from '../../parties/tenants/index.js';
import type { Feed, InFlight } from './store.js';
import { LINES_PER_STATEMENT, type StatementLine } from './xero.js';

/** Xero takes no statement that starts more than a year ago. */
export const OLDEST_DAYS = 360;

interface WalletLine extends Omit<StatementLine, 'amount'> {
  readonly seq: bigint;
  readonly minor: bigint;
  readonly balanceMinor: bigint;
}

/** A wallet's entries after `afterSeq` and from `since` on, in the order in which they were posted. */
export type ReadWalletLines = (
  context: ReadContext,
  wallet: { companyId: string; currency: string; afterSeq: bigint; since: Date; limit: number },
) => Promise<WalletLine[]>;

export async function daysOf(
  context: ReadContext,
): Promise<{ timeZone: string; today: CalendarDate; midnight: Date }> {
  const { timeZone } = await tenantOf(context);
  const today = dateIn(timeZone, context.now);
  return { timeZone, today, midnight: momentIn(timeZone, addDays(today, 1), '00:00') };
}

/** Goes by the entries' order and not by their day, so that one posted across midnight is neither missed nor repeated. */
export async function nextStatement(
  context: ReadContext,
  readLines: ReadWalletLines,
  feed: Feed,
  feedId: string,
): Promise<InFlight | undefined> {
  const { companyId, currency, sentSeq: afterSeq, startDay } = feed;
  const { timeZone, today } = await daysOf(context);
  const oldest = addDays(today, -OLDEST_DAYS);
  const since = momentIn(timeZone, startDay > oldest ? startDay : oldest, '00:00');
  const unsent = await readLines(context, {
    companyId,
    currency,
    afterSeq,
    since,
    limit: LINES_PER_STATEMENT,
  });
  const firstOfToday = unsent.findIndex(({ day }) => day >= today);
  const entries = firstOfToday < 0 ? unsent : unsent.slice(0, firstOfToday);
  const [first, last] = [entries[0], entries.at(-1)];
  if (!first || !last) return undefined;

  const amount = (minor: bigint) => amountOf(money(currency, minor));
  const days = entries.map(({ day }) => day).sort();
  const openingMinor = first.balanceMinor - first.minor;
  return {
    key: randomUUID(),
    feedId,
    from: days[0] ?? first.day,
    to: days.at(-1) ?? last.day,
    opening: amount(openingMinor),
    closing: amount(entries.reduce((sum, { minor }) => sum + minor, openingMinor)),
    lines: entries.map(({ seq, minor, balanceMinor, ...line }) => ({ amount: amount(minor), ...line })),
    throughSeq: String(last.seq),
    remoteId: null,
  };
}
