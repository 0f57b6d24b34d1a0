import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import { addDays, lastDayOfMonth, type CalendarDate } from '#shared/calendar/date';
import type { BodyOf } from '#shared/contract/endpoint';
import { refusals } from '#shared/contract/refusal';
import * as contract from '#shared/modules/money/manual-journals/contract';
import { amountOf, describeMoney, parseMoney } from '#shared/money/money';
import { may, type User } from '#gateway/platform/actor';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { newReference } from '#gateway/platform/records/reference';
import { usersWith } from '../../parties/identity/index.js';
import { notify } from '../../parties/notifications/index.js';
import { todayOf } from '../../parties/tenants/index.js';
import { holdClosedDay, post, requireOpenDay } from '../ledger/index.js';
import {
  advance,
  BOOKS_ID,
  can,
  manualJournals,
  opposite,
  proposedJournals,
  proposerIdOf,
  require,
  transfersOf,
  type ManualJournal,
} from './journal.js';

const { journalRefusals } = contract;

/** Until a day is closed, nothing else would stop a mistyped year from beginning the books in it. */
async function earliestDay({ tx }: ReadContext, today: CalendarDate): Promise<CalendarDate> {
  const lastMonth = addDays(lastDayOfMonth(today, -2), 1);
  const { rows } = await sql<{ day: CalendarDate }>`
    select value_date as day from transfers where value_date < ${lastMonth} order by value_date limit 1`.execute(
    tx,
  );
  return rows[0]?.day ?? lastMonth;
}

async function requireDate(context: ReadContext, day: CalendarDate, original?: ManualJournal): Promise<void> {
  const today = await todayOf(context);
  if (day > today) throw journalRefusals.journalDateAhead();
  await requireOpenDay(context, day);
  const earliest = original?.day ?? (await earliestDay(context, today));
  if (day < earliest) throw journalRefusals.journalDateEarly({ day: earliest });
  if (original?.reversesOn && day >= original.reversesOn)
    throw journalRefusals.journalUndoesItself({ reference: original.referenceNo, day: original.reversesOn });
}

type Terms = Pick<ManualJournal, 'day' | 'narration' | 'currency' | 'lines' | 'reversesOn' | 'reversalOfId'>;

async function propose(context: CommandContext<User>, terms: Terms): Promise<ManualJournal> {
  const draft: ManualJournal = {
    ...terms,
    ...contract.totalOf(terms.lines, 'debit', terms.currency),
    id: randomUUID(),
    companyId: BOOKS_ID,
    referenceNo: newReference('MJ'),
    status: 'pendingApproval',
    hasReversedItself: false,
    timeline: [],
    createdAt: context.now,
  };
  await notify(context, await usersWith(context, 'CASH-MANAGEMENT.ADMIN:update', null), {
    text: 'The manual journal {{reference}} ({{amount}}) needs a second person',
    values: { reference: draft.referenceNo, amount: describeMoney(draft) },
    link: { kind: 'manualJournal', id: draft.id },
  });
  return manualJournals.insert(context, advance(draft, 'proposed', context));
}

export async function proposeJournal(
  context: CommandContext<User>,
  { date, narration, currencyCode: currency, lines, reversesOn }: BodyOf<typeof contract.proposeJournal>,
): Promise<ManualJournal> {
  await requireDate(context, date);
  return propose(context, {
    day: date,
    narration,
    currency,
    lines: lines.map((line) => ({ ...line, amount: amountOf(parseMoney(line.amount, currency)) })),
    reversesOn: reversesOn ?? null,
    reversalOfId: null,
  });
}

/** The reversal of an accrual reverses itself on the same day, so that the two cancel in every period. */
export async function reverseJournal(
  context: CommandContext<User>,
  id: string,
  { date, reason, expectedVersion }: BodyOf<typeof contract.reverseJournal>,
): Promise<ManualJournal> {
  const original = await manualJournals.lock(context, id, expectedVersion);
  const standing = await context.tx
    .selectFrom('manualJournals')
    .select('referenceNo')
    .where('reversalOfId', '=', id)
    .where('status', 'not in', ['rejected', 'withdrawn'])
    .executeTakeFirst();
  if (standing) throw journalRefusals.journalHasReversal({ reference: standing.referenceNo });
  require(original, 'reversed');
  await requireDate(context, date, original);
  return propose(context, {
    day: date,
    narration: `Reversal of ${original.referenceNo}: ${reason}`,
    currency: original.currency,
    lines: opposite(original.lines),
    reversesOn: original.reversesOn,
    reversalOfId: id,
  });
}

const originalOf = async (context: ReadContext, { reversalOfId }: ManualJournal) =>
  reversalOfId === null ? undefined : manualJournals.get(context, reversalOfId);

export async function redateJournal(
  context: CommandContext<User>,
  id: string,
  { date, expectedVersion, ...given }: BodyOf<typeof contract.redateJournal>,
): Promise<ManualJournal> {
  const journal = await manualJournals.lock(context, id, expectedVersion);
  const redated = advance(journal, 'redated', context, `From ${journal.day} to ${date}`);
  const original = await originalOf(context, journal);
  await requireDate(context, date, original);
  const reversesOn = original || given.reversesOn === undefined ? journal.reversesOn : given.reversesOn;
  if (reversesOn !== null && reversesOn <= date)
    throw journalRefusals.journalUndoesItself({ reference: journal.referenceNo, day: reversesOn });
  return manualJournals.update(context, journal, { ...redated, day: date, reversesOn });
}

async function reversedIfDue(context: CommandContext, journal: ManualJournal): Promise<ManualJournal> {
  const { id, lines, currency, reversesOn, hasReversedItself } = journal;
  const isDue = reversesOn !== null && reversesOn <= (await todayOf(context));
  if (!isDue || hasReversedItself || !can(journal, 'reversedItself')) return journal;
  const cause = { kind: 'manualJournal', id, step: 'reversed' } as const;
  await post(context, cause, transfersOf(opposite(lines), currency), reversesOn);
  return { ...advance(journal, 'reversedItself', context), hasReversedItself: true };
}

export async function approveJournal(
  context: CommandContext<User>,
  id: string,
  expectedVersion?: number,
): Promise<ManualJournal> {
  const journal = await manualJournals.lock(context, id, expectedVersion);
  const posted = advance(journal, 'posted', context);
  await proposedJournals.approve(context, id);
  // A closing that came between the check and the posting would move the journal to a day that nobody approved.
  await holdClosedDay(context);
  await requireDate(context, journal.day);
  const transfers = transfersOf(journal.lines, journal.currency);
  await post(context, { kind: 'manualJournal', id, step: 'posted' }, transfers, journal.day);
  const original = await originalOf(context, journal);
  if (original)
    await manualJournals.update(
      context,
      original,
      advance(original, 'reversed', context, `By ${journal.referenceNo}`),
    );
  return manualJournals.update(context, journal, await reversedIfDue(context, posted));
}

export async function rejectJournal(
  context: CommandContext<User>,
  id: string,
  { reason, expectedVersion }: BodyOf<typeof contract.rejectJournal>,
): Promise<ManualJournal> {
  const journal = await manualJournals.lock(context, id, expectedVersion);
  const isOwn = proposerIdOf(journal) === context.actor.id;
  if (!isOwn && !may(context.actor, contract.approveJournal.access)) throw refusals.noPermission();
  return manualJournals.update(
    context,
    journal,
    advance(journal, isOwn ? 'withdrawn' : 'rejected', context, reason),
  );
}

export async function dueAccruals(context: ReadContext): Promise<string[]> {
  const { rows } = await sql<{ id: string }>`
    select id from manual_journals where status in ('posted', 'reversed') and not has_reversed_itself
      and reverses_on <= ${await todayOf(context)} order by seq`.execute(context.tx);
  return rows.map(({ id }) => id);
}

export async function reverseAccrual(context: CommandContext, id: string): Promise<void> {
  const journal = await manualJournals.lock(context, id);
  const reversed = await reversedIfDue(context, journal);
  if (reversed !== journal) await manualJournals.update(context, journal, reversed);
}
