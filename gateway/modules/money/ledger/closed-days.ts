import { randomUUID } from 'node:crypto';
import { sql, type Generated } from 'kysely';
import { addDays, type CalendarDate } from '#shared/calendar/date';
import { dateIn, momentIn } from '#shared/calendar/zone';
import { refusals } from '#shared/contract/refusal';
import type { Pair } from '#shared/money/pair';
import { bookRefusals, closedDaysFeed, DAY_CLOSERS } from '#shared/reports/books';
import { may, type User } from '#gateway/platform/actor';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import type { TableOf } from '#gateway/platform/db/tables';
import { feedSource } from '#gateway/platform/feeds/source';
import { whichOf } from '#gateway/platform/records/lifecycle';
import { tenantOf } from '../../parties/tenants/index.js';
import { finalDays } from './questions.js';

interface Closing {
  readonly id: string;
  readonly day: CalendarDate;
  readonly endsAt: Date;
  readonly closedById: string;
  readonly closedBy: string;
  readonly reopenedBy: string | null;
  readonly reason: string | null;
  readonly createdAt: Date;
}

declare module '#gateway/platform/db/tables' {
  interface Tables {
    /** `mids` is the market at the moment of closing, which only closings of 0.1.0 kept. */
    closedDays: TableOf<Closing & { mids: Generated<Readonly<Record<Pair, string>>> }>;
  }
}

/** A command that began before midnight has committed by then, on any gateway's clock. */
const GRACE_MS = 5 * 60_000;

/** The latest day in which nothing more can happen, unless it is dated back. */
export async function lastEndedDay(context: ReadContext): Promise<CalendarDate> {
  const { timeZone } = await tenantOf(context);
  return addDays(dateIn(timeZone, new Date(context.now.getTime() - GRACE_MS)), -1);
}

/** Of the closings that stand and kept any, from this day on, oldest first. */
export function closingMids({ tx }: ReadContext, from: CalendarDate) {
  return tx
    .selectFrom('closedDays')
    .select(['day', 'mids', 'createdAt'])
    .where('day', '>=', from)
    .where('reopenedBy', 'is', null)
    .where(sql<boolean>`mids <> '{}'`)
    .orderBy('day')
    .execute();
}

function latestClosing({ tx }: ReadContext) {
  return tx
    .selectFrom('closedDays')
    .selectAll()
    .where('reopenedBy', 'is', null)
    .orderBy('endsAt', 'desc')
    .limit(1)
    .executeTakeFirst();
}

export const lastClosedDay = async (context: ReadContext) => (await latestClosing(context))?.day;

/** For any date that a person gives to a movement of money. */
export async function requireOpenDay(context: ReadContext, date: CalendarDate): Promise<void> {
  const latest = await latestClosing(context);
  if (latest && date <= latest.day) throw bookRefusals.dayClosed({ day: latest.day });
}

/** The latest closed day, which stays so until the command ends. */
export async function holdClosedDay(context: CommandContext): Promise<CalendarDate | undefined> {
  const { tx, tenantId } = context;
  await sql`select pg_advisory_xact_lock_shared(hashtextextended(${`closing ${tenantId}`}, 0))`.execute(tx);
  return lastClosedDay(context);
}

/** Until the command ends, nobody else closes or reopens a day, or dates a journal back. */
export const holdBooks = ({ tx, tenantId }: CommandContext) =>
  sql`select pg_advisory_xact_lock(hashtextextended(${`closing ${tenantId}`}, 0))`.execute(tx);

async function recordClosing(context: CommandContext<User>, id: string, day: CalendarDate): Promise<Closing> {
  const { tx, actor, now } = context;
  const closing = {
    id,
    day,
    endsAt: momentIn((await tenantOf(context)).timeZone, addDays(day, 1), '00:00'),
    closedById: actor.id,
    closedBy: actor.name,
    reopenedBy: null,
    reason: null,
    createdAt: now,
  };
  await tx.insertInto('closedDays').values(closing).execute();
  context.changed({ type: 'closedDay.closed', id, staffOnly: true, after: closing });
  return closing;
}

/** `finish` posts whatever the days still need, and is given the closing's id. */
export async function closeDays(
  context: CommandContext<User>,
  day: CalendarDate,
  finish: (closingId: string) => Promise<void>,
): Promise<Closing> {
  await holdBooks(context);
  await requireOpenDay(context, day);
  if (day > (await lastEndedDay(context))) throw bookRefusals.dayNotOver({ day });

  const id = randomUUID();
  await finish(id);
  return recordClosing(context, id, day);
}

/** Gives a closed day a closing of its own, so that the days after it can be reopened without it. The caller holds the books. */
export async function closeApart(context: CommandContext<User>, day: CalendarDate): Promise<void> {
  const own = await context.tx
    .selectFrom('closedDays')
    .select('id')
    .where('day', '=', day)
    .where('reopenedBy', 'is', null)
    .executeTakeFirst();
  if (!own) await recordClosing(context, randomUUID(), day);
}

/** Of the latest closing: one of the days that it covers is closed for good. */
const isFinal =
  () => sql<boolean>`exists (select from ${finalDays.rows()} as final where final.day > coalesce((
  select max(earlier.day) from closed_days as earlier where earlier.reopened_by is null and earlier.day < closed_days.day), '-infinity'))`;

export async function reopenBooks(
  context: CommandContext<User>,
  id: string,
  reason: string,
): Promise<Closing> {
  const { tx, actor } = context;
  await holdBooks(context);
  const closing = await tx
    .selectFrom('closedDays')
    .selectAll()
    .select(isFinal().as('isFinal'))
    .where('id', '=', id)
    .executeTakeFirstOrThrow(() => refusals.notFound());
  const latest = await latestClosing(context);
  if (!latest || closing.reopenedBy !== null) throw refusals.wrongStatus({ reference: closing.day });
  if (latest.id !== id) throw bookRefusals.laterDayClosed({ day: latest.day });
  if (closing.isFinal) throw bookRefusals.monthClosed();
  if (closing.closedById === actor.id) throw bookRefusals.closedByYou();
  const changes = { reopenedBy: actor.name, reason };
  await tx.updateTable('closedDays').set(changes).where('id', '=', id).execute();
  context.changed({
    type: 'closedDay.reopened',
    id,
    staffOnly: true,
    after: { day: closing.day, ...changes },
  });
  return closing;
}

export const closedDayRows = feedSource({
  feed: closedDaysFeed,
  scope: 'tenant',
  topics: ['closedDay', 'closedMonth'],
  // A closing changes whether the one before it can be reopened.
  totals: true,
  query: (tx) =>
    tx
      .selectFrom('closedDays')
      .selectAll()
      .select(
        sql<boolean>`reopened_by is null and day = (select max(day) from closed_days where reopened_by is null) and not ${isFinal()}`.as(
          'isReopenable',
        ),
      ),
  present: ({ id, day, closedBy, closedById, reopenedBy, reason, isReopenable, createdAt }, viewer) => ({
    id,
    day,
    status: reopenedBy === null ? ('closed' as const) : ('reopened' as const),
    closedBy,
    reopenedBy,
    reason,
    creationTime: createdAt.toISOString(),
    allowedActions: whichOf({ reopen: isReopenable && closedById !== viewer.id && may(viewer, DAY_CLOSERS) }),
  }),
});
