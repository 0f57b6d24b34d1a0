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
import type { CauseKind, CauseSort, StepOf } from '../modules/money/ledger/index.js';

/** By the journal's cause: its kind, and its step if one is named. The first that matches wins. */
const KINDS: readonly (readonly [TransactionKind, CauseKind, StepOf<CauseKind>?])[] = [
  ['deposit', 'deposit', 'credited'],
  ['dishonour', 'deposit', 'dishonoured'],
  ['refund', 'refund'],
  ['conversion', 'conversion', 'settled'],
  ['adjustment', 'conversion', 'voided'],
  ['adjustment', 'conversion', 'reclaimed'],
  ['amendment', 'conversion'],
  ['payment', 'payment', 'completed'],
  ['paymentReturn', 'payment'],
  ['repayment', 'receivable'],
  ['drawdown', 'loan', 'drawn'],
  ['loanRepayment', 'loan', 'repaid'],
  ['option', 'option'],
  ['goodwill', 'goodwill'],
  ['repayment', 'moveIn', 'debt'],
  ['opening', 'moveIn'],
];

export const transactionKindOf = ({ causeKind, causeStep }: CauseSort) =>
  KINDS.find(([, kind, step = causeStep]) => kind === causeKind && step === causeStep)?.[0] ?? 'adjustment';

/** The same, in SQL, for the rows aliased `table`. */
export function transactionKindIn(table: string) {
  const row = sql.id(table);
  const cases = KINDS.map(([result, kind, step]) => {
    const ofStep = step ? sql`and ${row}.cause_step = ${sql.lit(step)}` : sql``;
    return sql`when ${row}.cause_kind = ${sql.lit(kind)} ${ofStep} then ${sql.lit(result)}`;
  });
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
        >`case e.cause_kind
          when 'deposit' then (select jsonb_build_array('deposit', id, reference_no) from deposits where id = e.cause_id)
          when 'refund' then (select jsonb_build_array('deposit', source_id, source_reference_no) from refunds where id = e.cause_id)
          when 'conversion' then (select jsonb_build_array('conversion', id, reference_no) from conversions where id = e.cause_id)
          when 'loan' then (select jsonb_build_array('loan', id, reference_no) from loans where id = e.cause_id)
          when 'payment' then (select jsonb_build_array('payment', id, reference_no) from payments where id = e.cause_id)
        end`.as('record'),
      ]);
    if (currencyCode) query = query.where('e.currency', '=', currencyCode);
    if (from) query = query.where('e.createdAt', '>=', startOf(from));
    if (to) query = query.where('e.createdAt', '<', startOf(addDays(to, 1)));
    return query;
  },

  present: ({ id, companyId, companyName, currency, minor, balanceMinor, record, createdAt, ...cause }) => ({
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
