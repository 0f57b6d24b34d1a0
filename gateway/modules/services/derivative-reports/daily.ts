// Lists each business day's valuations and collateral once it has ended, and warns of deadlines.
import { chunk, groupBy, uniqBy } from 'es-toolkit/array';
import { sql } from 'kysely';
import { addDays, daysBetween, type CalendarDate } from '#shared/calendar/date';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { mapInTurns } from '#gateway/platform/turns';
import { lastEndedDay } from '../../money/ledger/index.js';
import { usersWith } from '../../parties/identity/index.js';
import { notify } from '../../parties/notifications/index.js';
import { todayOf } from '../../parties/tenants/index.js';
import { collateralSince } from './collateral.js';
import {
  insertLines,
  isWithdrawal,
  linesChanged,
  lockListing,
  newLine,
  reportingCalendar,
  type Line,
  type Trade,
} from './store.js';
import { valuationOf, type Closing, type Closings } from './valuation.js';

const LINES_PER_STEP = 2000;
const MOST_DAYS_PER_STEP = 62;

const progressOf = ({ tx }: ReadContext) =>
  tx.selectFrom('derivativeDays').select('valuedTo').executeTakeFirst();

export async function hasDaysToList(context: ReadContext): Promise<boolean> {
  return ((await progressOf(context))?.valuedTo ?? '') < (await lastEndedDay(context));
}

function isOpenAt({ market }: Closing, { openedAt, endedAt, expiresOn }: Trade): boolean {
  const endsAt = new Date(market.endsAt);
  return openedAt < endsAt && (endedAt === null || endedAt >= endsAt) && expiresOn > market.day;
}

async function listClosings(context: CommandContext, closings: readonly Closing[], trades: readonly Trade[]) {
  const { isOpen, deadlineAfter } = await reportingCalendar(context);
  const days = closings.filter(({ market }) => isOpen(market.day));
  if (!days[0]) return;
  const collateralOf = await collateralSince(context, new Date(days[0].market.endsAt));
  for (const closing of days) {
    const { day, endsAt } = closing.market;
    const open = trades.filter((trade) => isOpenAt(closing, trade));
    if (open.length === 0) continue;
    const when = { occurredAt: new Date(Date.parse(endsAt) - 1000), dueOn: deadlineAfter(day) };
    const parties = uniqBy(open, ({ companyId, providerName }) => companyId ?? providerName?.toLowerCase());
    const lines: Line[] = [
      ...(await mapInTurns(open, (trade) =>
        newLine(trade, { ...when, event: 'valued', action: 'VALU', figures: valuationOf(closing, trade) }),
      )),
      ...(await mapInTurns(parties, ({ companyId, providerName }) => {
        const party = { companyId, providerName };
        const figures = collateralOf(closing, party);
        return newLine(party, { ...when, event: 'collateral', action: 'MARU', figures });
      })),
    ];
    for (const some of chunk(lines, LINES_PER_STEP)) await insertLines(context, some);
    linesChanged(context, 'valued', { day, valuations: open.length, parties: parties.length });
  }
}

async function remind(context: CommandContext, today: CalendarDate): Promise<void> {
  const { count, id } = await context.tx
    .selectFrom('derivativeLines')
    .select([sql<number>`count(*)::int`.as('count'), sql<string>`min(id::text)`.as('id')])
    .where('status', 'in', ['due', 'prepared', 'rejected'])
    .where('dueOn', '<=', today)
    .executeTakeFirstOrThrow();
  if (count === 0) return;
  await notify(context, await usersWith(context, 'COMPLIANCE.DERIVATIVES:update', null), {
    text: 'Lines of derivative reports that are late, or must be lodged today: {{count}}',
    values: { count },
    link: { kind: 'derivativeReports', id },
  });
}

/** Lists one step's worth of the days that have ended. Reporting starts with the day before it first runs. */
export async function listEndedDays(context: CommandContext, closings: Closings): Promise<void> {
  await lockListing(context);
  const { tx } = context;
  const [last, progress] = [await lastEndedDay(context), await progressOf(context)];
  const from = progress ? addDays(progress.valuedTo, 1) : last;
  if (from > last) return;

  const trades = (
    await tx
      .selectFrom('derivativeTrades')
      .selectAll()
      .where('expiresOn', '>', from)
      .where('exclusion', 'is', null)
      .where(sql<boolean>`(ended_at is null or ended_at >= ${addDays(from, -1)}::date)`)
      .orderBy('seq')
      .execute()
  ).filter(({ ending }) => !isWithdrawal(ending));
  const most = Math.min(MOST_DAYS_PER_STEP, Math.ceil(LINES_PER_STEP / trades.length));
  const to = trades.length === 0 || daysBetween(from, last) < most ? last : addDays(from, most - 1);
  if (trades.length > 0) await listClosings(context, await closings(context, { from, to }), trades);

  const [today, { isOpen }] = [await todayOf(context), await reportingCalendar(context)];
  if (to === last && isOpen(today)) await remind(context, today);
  await tx
    .insertInto('derivativeDays')
    .values({ valuedTo: to })
    .onConflict((conflict) => conflict.column('tenantId').doUpdateSet({ valuedTo: to }))
    .execute();
}

/** For when a day has been given a rate that it lacked. */
export async function valueUnvalued(context: CommandContext, closings: Closings): Promise<void> {
  await lockListing(context);
  const { dayOf } = await reportingCalendar(context);
  const unvalued = await context.tx
    .selectFrom('derivativeLines as l')
    .innerJoin('derivativeTrades as t', 't.id', 'l.tradeId')
    .selectAll('t')
    .select(['l.id as lineId', 'occurredAt'])
    .where((where) => where.and({ status: 'due', action: 'VALU' }))
    .where('figures', 'is', null)
    .execute();
  for (const [day, trades] of Object.entries(groupBy(unvalued, ({ occurredAt }) => dayOf(occurredAt)))) {
    const [closing] = await closings(context, { from: day, to: day });
    for (const trade of trades) {
      const figures = closing && valuationOf(closing, trade);
      if (!figures) continue;
      await context.tx
        .updateTable('derivativeLines')
        .set({ figures: JSON.stringify(figures) })
        .where('id', '=', trade.lineId)
        .execute();
      linesChanged(context, 'valued', { day, referenceNo: trade.referenceNo });
    }
  }
}
