// Where the month's cash is not shown to be right. A bank may never send what would clear these, so none is a block.
import { sql } from 'kysely';
import { addDays, daysFrom, type CalendarDate } from '#shared/calendar/date';
import { openIn } from '#shared/calendar/value-date';
import type { Sheet } from '#shared/modules/transfers/safeguarding/daily';
import { describeMoney, groupDigits, type Money } from '#shared/money/money';
import type { Finding } from '#shared/reports/month-end';
import type { Period } from '#shared/reports/period';
import type { ReadContext } from '#gateway/platform/commands/context';
import { calendarOf } from '../../modules/market/pricing/index.js';
import { houseBalances } from '../../modules/money/ledger/index.js';
import { tenantOf } from '../../modules/parties/tenants/index.js';
import { describedEntries } from '../../modules/transfers/reconciliation/index.js';
import { boundsOf } from '../sql.js';

const ACCOUNTS = { to: 'match', query: { tab: 'accounts' } } as const;
const isZero = (amount: string) => !/[1-9]/.test(amount);

async function banksAt(context: ReadContext, to: CalendarDate, banks: Sheet['accounts']): Promise<Finding[]> {
  const { isHoliday } = await calendarOf(context);
  return banks.flatMap((account): Finding[] => {
    const { accountId, name, currencyCode, statedTo, ledger, unexplained } = account;
    const show = (amount: string) => `${groupDigits(amount)} ${currencyCode}`;
    if (accountId === null)
      return isZero(ledger)
        ? []
        : [
            {
              kind: 'unassignedCash',
              text: `${show(ledger)} was in no bank account on ${to}.`,
              link: ACCOUNTS,
            },
          ];
    const link = { to: 'statementImport' } as const;
    if (statedTo === null)
      return [
        { kind: 'noStatement', text: `${name} has no statement. The ledger gives it ${show(ledger)}.`, link },
      ];

    const findings: Finding[] = [];
    if (daysFrom(addDays(statedTo, 1), to).some(openIn([currencyCode], isHoliday)))
      findings.push({ kind: 'noStatement', text: `The statements of ${name} end on ${statedTo}.`, link });
    if (!isZero(unexplained)) {
      const text = `On ${to} the bank's balance of ${name} was ${show(unexplained)} away from the ledger's, and nothing explains it.`;
      findings.push({ kind: 'bankDifference', text, link: ACCOUNTS });
    }
    return findings;
  });
}

async function unmatchedBy({ tx }: ReadContext, to: CalendarDate): Promise<Finding[]> {
  const { rows } = await sql<Money & { name: string; side: string; count: number }>`
    select a.name, a.currency, side, count(*)::int as count, sum(minor)::bigint as minor from (
      select account_id, 'on its statements and not in the books' as side, minor from statement_lines
      where status <> 'matched' and repeats is null and day <= ${to}
      union all
      select account_id, 'in the books and on no statement', minor from ${describedEntries()} as e where status <> 'matched' and day <= ${to}
    ) as items join capital_accounts as a on a.id = account_id group by a.id, side order by 1, 2, 3`.execute(
    tx,
  );
  return rows.map(({ name, side, count, ...total }) => ({
    kind: 'unmatched',
    text: `${name} has ${count === 1 ? '1 item that is' : `${count} items that are`} ${side}, for ${describeMoney(total)}.`,
    link: { to: 'match' },
  }));
}

async function suspenseAt(context: ReadContext, to: CalendarDate): Promise<Finding[]> {
  return (await houseBalances(context, to))
    .filter(({ kind, minor }) => kind === 'suspense' && minor !== 0n)
    .map((balance) => ({
      kind: 'suspense',
      text: `${describeMoney(balance)} was in suspense on ${to}.`,
      link: { to: 'suspense' },
    }));
}

/** A day that has been prepared again after it was signed is judged by the signed one. */
async function unreconciledDays(context: ReadContext, { from, to }: Period): Promise<Finding[]> {
  const isOpen = openIn([(await tenantOf(context)).baseCurrency], (await calendarOf(context)).isHoliday);
  const records = await context.tx
    .selectFrom('clientMoneyDays')
    .select(['day', 'status', 'changes'])
    .where((where) => where.between('day', from, to))
    .execute();
  const recordOf = (day: CalendarDate, status: string) =>
    records.find((record) => record.day === day && record.status === status);
  const stateOf = (day: CalendarDate) => {
    const signed = recordOf(day, 'signed');
    if (signed) return signed.changes.length > 0 ? 'has changed since it was signed' : undefined;
    return recordOf(day, 'pendingApproval') ? 'is not signed' : 'has not been prepared';
  };
  const days = daysFrom(from, to).filter(isOpen);
  return [...new Set(days.flatMap((day) => stateOf(day) ?? []))].map((state) => {
    const which = days.filter((day) => stateOf(day) === state).map((day) => Number(day.slice(8)));
    return {
      kind: 'clientMoney',
      text: `The client money reconciliation ${state} for ${which.length === 1 ? 'day' : 'days'} ${which.join(', ')} of the month.`,
      link: { to: 'clientMoneyDays' },
    };
  });
}

/** Those that lasted into the period. */
export async function breachesOf(context: ReadContext, period: Period) {
  const [start, end] = boundsOf(period, (await tenantOf(context)).timeZone);
  return context.tx
    .selectFrom('breaches')
    .selectAll()
    .where('createdAt', '<', end)
    .where((where) => where.or([where('endedAt', 'is', null), where('endedAt', '>=', start)]))
    .orderBy('seq')
    .execute();
}

async function unansweredBreaches(context: ReadContext, period: Period): Promise<Finding[]> {
  return (await breachesOf(context, period))
    .filter(({ status, cause }) => status === 'open' || cause === null)
    .map(({ id, referenceNo, currency, status }) => ({
      kind: 'breach',
      text: `The ${currency} client money breach ${referenceNo} ${status === 'open' ? 'is still open' : 'has no note of its cause'}.`,
      link: { to: 'breach', id },
    }));
}

/** For days that have ended. */
export async function cashWarnings(
  context: ReadContext,
  period: Period,
  banks: Sheet['accounts'],
): Promise<Finding[]> {
  return [
    ...(await banksAt(context, period.to, banks)),
    ...(await unmatchedBy(context, period.to)),
    ...(await suspenseAt(context, period.to)),
    ...(await unreconciledDays(context, period)),
    ...(await unansweredBreaches(context, period)),
  ];
}
