// What stops a month's close. Each would change the month's figures, and staff can always clear it.
import { sql } from 'kysely';
import { addDays, type CalendarDate } from '#shared/calendar/date';
import { describeMoney, type Money } from '#shared/money/money';
import { nameOfMonth, periodOfMonth, type Finding } from '#shared/reports/month-end';
import type { ReadContext } from '#gateway/platform/commands/context';
import { lastEndedDay } from '../../modules/money/ledger/index.js';
import { firstDayOf, type Books } from '../general-ledger/index.js';
import { lastClosedMonth } from './closed-months.js';

const MOST_LEDGER_PROBLEMS = 10;

export const monthOf = (day: CalendarDate) => day.slice(0, 7);

export const aboutMonth = (kind: Finding['kind'], text: string, month: string): Finding => ({
  kind,
  text,
  link: { to: 'monthEnd', query: { month } },
});

/** A block leads to the month that can be closed. If that is its own, it leads to the profit so far. */
function towards(next: string, kind: Finding['kind'], text: string, month: string): Finding {
  if (next !== month) return aboutMonth(kind, text, next);
  return { kind, text, link: { to: 'profit', query: { ...periodOfMonth(month) } } };
}

/** After the first, months are closed in turn, so that each pack opens where the last one closed. */
export async function nextToClose(context: ReadContext): Promise<string> {
  const last = await lastClosedMonth(context);
  if (last) return monthOf(addDays(last.lastDay, 1));
  const open = monthOf(addDays(await lastEndedDay(context), 1));
  const [ended, first] = [addDays(`${open}-01`, -1), await firstDayOf(context)];
  return first !== null && first <= ended ? monthOf(ended) : open;
}

/** Why there is nothing in this month to close, if that is so. */
export async function nothingToClose(context: ReadContext, month: string): Promise<Finding | undefined> {
  const [last, first] = [await lastClosedMonth(context), await firstDayOf(context)];
  const next = await nextToClose(context);
  if (last && month <= last.month)
    return aboutMonth(
      'alreadyClosed',
      `The books are closed for good up to the end of ${nameOfMonth(last.month)}.`,
      next,
    );
  if (first === null || first > periodOfMonth(month).to)
    return towards(
      next,
      'noBusiness',
      `There had been no business by the end of ${nameOfMonth(month)}.`,
      month,
    );
  return undefined;
}

export async function outOfTurn(context: ReadContext, month: string): Promise<Finding[]> {
  const blocks = [];
  const [last, next] = [await lastClosedMonth(context), await nextToClose(context)];
  if (periodOfMonth(month).to > (await lastEndedDay(context)))
    blocks.push(
      towards(next, 'notOver', `${nameOfMonth(month)} can be closed five minutes after it ends.`, month),
    );
  if (last && month > next)
    blocks.push(aboutMonth('earlierMonthOpen', `Close ${nameOfMonth(next)} first.`, next));
  return blocks;
}

export function unsoundLedger(problems: readonly string[]): Finding[] {
  return problems.slice(0, MOST_LEDGER_PROBLEMS).map((problem) => ({
    kind: 'ledger',
    text: `The ledger does not verify: ${problem}.`,
    link: { to: 'operations' },
  }));
}

/** For each currency, the first of these days on which it counted for nothing. */
export function missingRates(days: Books['days'], ending: string): Finding[] {
  const currencies = new Set(days.flatMap(({ unpriced }) => unpriced));
  return [...currencies].sort().map((currency) => {
    const day = days.find(({ unpriced }) => unpriced.includes(currency))?.day ?? '';
    const text = `${currency} has no closing rate on ${day}. ${ending}`;
    return { kind: 'noRate', text, link: { to: 'closingMarket', query: { day } } };
  });
}

interface Entry extends Money {
  readonly kind: 'manualJournal' | 'cashTransfer';
  readonly id: string;
  readonly referenceNo: string;
  readonly day: CalendarDate;
  readonly isApproved: boolean;
}

/** Once the month is closed, these could no longer be posted on their dates. */
export async function unpostedEntries({ tx }: ReadContext, to: CalendarDate): Promise<Finding[]> {
  const { rows } = await sql<Entry>`
    select 'manualJournal' as kind, id, reference_no, currency, minor, day, false as is_approved from manual_journals
    where id in (select subject_id from proposals where status = 'pending' and kind = 'manualJournal') and day <= ${to}
    union all
    select 'manualJournal', id, reference_no, currency, minor, reverses_on, true from manual_journals
    where status in ('posted', 'reversed') and not has_reversed_itself and reverses_on <= ${to}
    union all
    select 'cashTransfer', id, reference_no, currency, minor, value_date, status = 'scheduled' from cash_transfers
    where status in ('pendingApproval', 'scheduled') and value_date <= ${to} order by day, reference_no`.execute(
    tx,
  );
  return rows.map(({ kind, id, referenceNo, day, isApproved, ...amount }) => {
    const name = `The ${kind === 'manualJournal' ? 'manual journal' : 'movement of cash'} ${referenceNo}, for ${describeMoney(amount)},`;
    const text = isApproved
      ? `${name} has yet to make its posting of ${day}, which it does within a minute.`
      : `${name} is dated ${day} and waits for a second person. Approve it, reject it or date it later.`;
    return { kind, text, link: { to: kind, id } };
  });
}
