import { sql } from 'kysely';
import {
  CREDIT_MANAGERS,
  facilitiesFeed,
  LIMIT_APPROVERS,
  loansFeed,
  repayLoan,
} from '#shared/modules/money/credit/contract';
import { summarise } from '#shared/modules/money/credit/summary';
import { amountOf, money } from '#shared/money/money';
import { daysBetween } from '#shared/calendar/date';
import { may, type User } from '#gateway/platform/actor';
import type { ReadContext } from '#gateway/platform/commands/context';
import { contains } from '#gateway/platform/db/search';
import type { Sql } from '#gateway/platform/db/tables';
import { feedSource, sortsForAll } from '#gateway/platform/feeds/source';
import { mayApprove } from '#gateway/platform/proposals/proposal';
import { timelineFor, whichOf } from '#gateway/platform/records/lifecycle';
import { tenantOf } from '../../parties/tenants/index.js';
import { dealWithId } from '../funding/index.js';
import {
  accrue,
  can,
  interestCharged,
  owedOn,
  penaltyCharged,
  totalOf,
  totalOwedOn,
  type Debt,
  type Parts,
} from './loan.js';
import { limitRequests } from './store.js';

export function presentParts(currency: string, parts: Parts) {
  const show = (minor: bigint) => amountOf(money(currency, minor));
  return {
    fee: show(parts.fee),
    penalty: show(parts.penalty),
    interest: show(parts.interest),
    principal: show(parts.principal),
    total: show(totalOf(parts)),
  };
}

export function presentDebt(debt: Debt) {
  const show = (minor: bigint) => amountOf(money(debt.currency, minor));
  const owed = presentParts(debt.currency, owedOn(debt));
  return {
    currencyCode: debt.currency,
    ...debt,
    principal: show(debt.drawnMinor + debt.marginMinor),
    margin: show(debt.marginMinor),
    fee: show(debt.feeMinor),
    interest: show(interestCharged(debt)),
    penalty: show(penaltyCharged(debt)),
    owed,
    totalOwed: owed.total,
    owedAtDueDate: show(totalOwedOn(accrue(debt, debt.dueDate))),
  };
}

export const loanRows = feedSource({
  feed: loansFeed,
  scope: 'company',
  topics: ['loan'],
  sorts: sortsForAll({ dueDate: 'dueDate' }),
  query(tx, { status, conversionId, search }) {
    let query = tx
      .selectFrom('loans')
      .innerJoin('companies', 'companies.id', 'loans.companyId')
      .crossJoinLateral(dealWithId.rows(sql`loans.conversion_id`).as('deal'))
      .selectAll('loans')
      .select(['companies.name as companyName', 'deal.referenceNo as conversionReferenceNo']);
    if (status) query = query.where('loans.status', 'in', status);
    if (conversionId) query = query.where('conversionId', '=', conversionId);
    return search
      ? query.where(contains(['loans.referenceNo', 'deal.referenceNo', 'companies.name'], search))
      : query;
  },
  present: (loan, viewer) => ({
    daysOverdue: loan.status === 'overdue' ? daysBetween(loan.dueDate, loan.accruedTo) : 0,
    ...loan,
    ...presentDebt(loan),
    creationTime: loan.createdAt.toISOString(),
    version: loan.timeline.length,
    timeline: timelineFor(viewer, loan.timeline),
    allowedActions: whichOf({ repay: can(loan, 'repaid') && may(viewer, repayLoan.access) }),
  }),
});

/** What a row of `loans` owes. */
export const OWED_SQL = sql`(fee_owed + penalty_owed + interest_owed + principal_owed)`;

function facilityQuery(tx: Sql) {
  const sum = (what = OWED_SQL, where = sql`true`) =>
    sql<bigint>`(select coalesce(sum(${what}), 0)::bigint from loans where company_id = facilities.id and status in ('active', 'overdue') and ${where})`;
  return tx
    .selectFrom('facilities')
    .innerJoin('companies', 'companies.id', 'facilities.id')
    .selectAll('facilities')
    .select([
      'companies.name as companyName',
      limitRequests.column('facilities.id').as('request'),
      sum(sql`principal_owed`).as('used'),
      sum().as('owed'),
      sum(OWED_SQL, sql`due_date - accrued_to between 0 and 7`).as('dueSoon'),
      sum(OWED_SQL, sql`accrued_to - due_date between 1 and 7`).as('late'),
      sum(OWED_SQL, sql`accrued_to - due_date > 7`).as('veryLate'),
      sql<
        bigint | null
      >`(select available from balances as b where (b.company_id, b.currency) = (facilities.id, facilities.currency))`.as(
        'inWallet',
      ),
    ]);
}

export const facilityRows = feedSource({
  feed: facilitiesFeed,
  scope: 'company',
  topics: ['facility', 'loan', 'balance'],
  totals: true,
  query(tx, { status, search }) {
    const query = status ? facilityQuery(tx).where('facilities.status', 'in', status) : facilityQuery(tx);
    return search ? query.where(contains(['facilities.referenceNo', 'companies.name'], search)) : query;
  },
  present(facility, viewer) {
    const { limitMinor, request, used, dueSoon, late, veryLate } = facility;
    const show = (minor: bigint) => amountOf(money(facility.currency, minor > 0n ? minor : 0n));
    const [manages, isFrozen] = [may(viewer, CREDIT_MANAGERS), facility.status === 'frozen'];
    const decides = request !== null && may(viewer, LIMIT_APPROVERS);
    return {
      currencyCode: facility.currency,
      ...facility,
      creditMarginPercent: facility.marginPercent,
      limit: show(limitMinor),
      requestedLimit: request && show(BigInt(request.minor)),
      used: show(used),
      available: show(isFrozen || late + veryLate > 0n ? 0n : limitMinor - used),
      owed: show(facility.owed),
      dueSoon: show(dueSoon),
      overdueUpTo7Days: show(late),
      overdueOver7Days: show(veryLate),
      shortfall: show(dueSoon + late + veryLate - (facility.inWallet ?? 0n)),
      fee: show(facility.feeMinor),
      version: facility.timeline.length,
      timeline: [...facility.timeline],
      allowedActions: whichOf({
        change: manages,
        freeze: manages && !isFrozen,
        activate: manages && isFrozen,
        approve: decides && mayApprove(request, viewer),
        reject: decides,
      }),
    };
  },
});

export async function summaryOf(context: ReadContext<User>) {
  const rows = await facilityQuery(context.tx).execute();
  return summarise(
    rows.map((row) => facilityRows.present(row, context.actor)),
    (await tenantOf(context)).baseCurrency,
  );
}
