// A journal counts from the day on which its money moved, which may be before the day on which it was recorded.
import { sql } from 'kysely';
import { addDays, type CalendarDate } from '#shared/calendar/date';
import { dateIn } from '#shared/calendar/zone';
import { ledgerRefusals } from '#shared/modules/money/ledger/contract';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { tenantOf } from '../../parties/tenants/index.js';
import { holdClosedDay, requireOpenDay } from './closed-days.js';

const dayOf = (moment: Date | string) =>
  sql<CalendarDate>`(select (${moment}::timestamptz at time zone time_zone)::date from tenants)`;

/** Nothing is dated ahead. What belongs to a closed day goes on the first open one, and keeps the day that it missed. */
export async function datesOf(context: CommandContext, postedAt: Date, wanted?: CalendarDate | null) {
  if (!wanted || wanted >= dateIn((await tenantOf(context)).timeZone, postedAt))
    return { valueDate: dayOf(postedAt), lateFor: null, isBackDated: false };
  const closed = await holdClosedDay(context);
  return closed !== undefined && wanted <= closed
    ? { valueDate: addDays(closed, 1), lateFor: wanted, isBackDated: true }
    : { valueDate: wanted, lateFor: null, isBackDated: true };
}

/** For the day on which a person says that the bank booked something. It cannot have done so before `since`. */
export async function requireValueDate(
  context: ReadContext,
  day: CalendarDate | undefined,
  since?: Date,
): Promise<void> {
  if (day === undefined) return;
  const { timeZone } = await tenantOf(context);
  if (day > dateIn(timeZone, context.now)) throw ledgerRefusals.valueDateAhead();
  if (since && day < dateIn(timeZone, since))
    throw ledgerRefusals.valueDateEarly({ day: dateIn(timeZone, since) });
  await requireOpenDay(context, day);
}

/** Of a transfer or posting. One that was recorded after its value date counts from the end of that day. */
export function valuedBefore(row: string, moment: Date | string) {
  const [day, at] = [sql.ref(`${row}.valueDate`), sql.ref(`${row}.postedAt`)];
  return sql<boolean>`(${day} <= ${dayOf(moment)} and (${day} < ${dayOf(moment)} or ${at} < ${moment}))`;
}

/** When balances were first brought in from another system. What a bank reports from before then is already in them. */
export async function firstMoveInDay({ tx }: ReadContext): Promise<CalendarDate | null> {
  const { rows } = await sql<{ day: CalendarDate | null }>`
    select min(value_date) as day from journals where cause_kind = 'moveIn' and cause_step = ''`.execute(tx);
  return rows[0]?.day ?? null;
}

/** Brings back the value dates that a clock which was ahead gave. It needs the tables' owner. */
export const valuedNoLaterThan = (table: string, now: Date) => sql`
  update ${sql.table(table)} as t set value_date = local.day
  from (select id, (${now}::timestamptz at time zone time_zone)::date as day from tenants) as local
  where t.tenant_id = local.id and t.value_date > local.day`;
