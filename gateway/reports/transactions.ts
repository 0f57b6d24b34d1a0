import { sql } from 'kysely';
import { addDays } from '#shared/calendar/date';
import {
  getTransaction,
  listTransactions,
  transactionsFeed,
  type TransactionKind,
} from '#shared/modules/money/ledger/contract';
import { amountOf, money } from '#shared/money/money';
import { startOf } from '#gateway/platform/feeds/ranges';
import { feedSource } from '#gateway/platform/feeds/source';
import { readList, readOne } from '#gateway/platform/http/route';
import type { Module } from '#gateway/platform/module';

/** By the journal's cause. The first that matches wins. */
const KINDS: readonly (readonly [RegExp, TransactionKind])[] = [
  [/^deposit:.*:credited$/, 'deposit'],
  [/^deposit:.*:dishonoured$/, 'dishonour'],
  [/^refund:/, 'refund'],
  [/^conversion:.*:settled$/, 'conversion'],
  [/^conversion:/, 'amendment'],
  [/^payment:.*:completed/, 'payment'],
  [/^payment:/, 'paymentReturn'],
  [/^receivable:/, 'repayment'],
  [/^loan:.*:drawn$/, 'drawdown'],
  [/^loan:.*:repaid/, 'loanRepayment'],
  [/^option:/, 'option'],
  [/^moveIn:/, 'opening'],
];

export const transactionKindOf = (cause: string) =>
  KINDS.find(([pattern]) => pattern.test(cause))?.[1] ?? 'adjustment';

/** The same, in SQL. */
export function transactionKindIn(causeColumn: string) {
  const cases = KINDS.map(
    ([pattern, kind]) => sql`when ${sql.ref(causeColumn)} ~ ${sql.lit(pattern.source)} then ${sql.lit(kind)}`,
  );
  return sql`case ${sql.join(cases, sql` `)} else 'adjustment' end`;
}

const rows = feedSource({
  feed: transactionsFeed,
  scope: 'company',
  topics: ['balance'],
  totals: true,

  query(tx, { currencyCode, from, to }) {
    let query = tx
      .selectFrom('walletEntries as e')
      .innerJoin('companies', 'companies.id', 'e.companyId')
      .selectAll('e')
      .select([
        'companies.name as companyName',
        sql<
          [kind: 'deposit' | 'conversion' | 'payment' | 'loan', id: string, referenceNo: string] | null
        >`case split_part(e.cause, ':', 1)
          when 'deposit' then (select jsonb_build_array('deposit', id, reference_no) from deposits where id = e.source_id)
          when 'refund' then (select jsonb_build_array('deposit', source_id, source_reference_no) from refunds where id = e.source_id)
          when 'conversion' then (select jsonb_build_array('conversion', id, reference_no) from conversions where id = e.source_id)
          when 'loan' then (select jsonb_build_array('loan', id, reference_no) from loans where id = e.source_id)
          when 'payment' then (select jsonb_build_array('payment', id, reference_no) from payments where id = e.source_id)
        end`.as('record'),
      ]);
    if (currencyCode) query = query.where('e.currency', '=', currencyCode);
    if (from) query = query.where('e.createdAt', '>=', startOf(from));
    if (to) query = query.where('e.createdAt', '<', startOf(addDays(to, 1)));
    return query;
  },

  present: ({ id, companyId, companyName, cause, currency, minor, balanceMinor, record, createdAt }) => ({
    id,
    companyId,
    companyName,
    kind: transactionKindOf(cause),
    currencyCode: currency,
    amount: amountOf(money(currency, minor)),
    balance: amountOf(money(currency, balanceMinor)),
    record: record && { kind: record[0], id: record[1], referenceNo: record[2] },
    creationTime: createdAt.toISOString(),
  }),
});

export const transactionsReport: Module = {
  feeds: [rows],
  routes: [readList(rows, listTransactions), readOne(rows, getTransaction)],
};
