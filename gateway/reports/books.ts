import { sql } from 'kysely';
import { sightOf } from '#shared/access/sight';
import { amountOf } from '#shared/money/money';
import * as contract from '#shared/reports/books';
import { nameOfAccount } from '#shared/reports/chart';
import { feedSource } from '#gateway/platform/feeds/source';
import { read, readList } from '#gateway/platform/http/route';
import type { Module } from '#gateway/platform/module';
import { valuedBefore, type CauseSort } from '../modules/money/ledger/index.js';
import { accountsBehind, accountSeen, IS_FREEZING } from './accounts-seen.js';
import { describeCause, joinOrigin, recordOf, type Origin } from './causes.js';
import { trialBalance } from './trial-balance.js';

interface Posting extends Origin, CauseSort {
  readonly id: string;
  readonly seq: bigint;
  readonly journalId: string;
  readonly debitKind: string;
  readonly creditKind: string;
  readonly currency: string;
  readonly minor: bigint;
  readonly postedAt: Date;
  readonly valueDate: string;
  readonly lateFor: string | null;
  readonly debitBank: string | null;
  readonly creditBank: string | null;
  readonly companyName: string | null;
}

/** Named in the statement itself, since a plan for a busy account would read all history for a quiet one. */
function touches(kinds: readonly string[]) {
  if (kinds.length === 0) return sql`false`;
  const named = sql.join(kinds.map((kind) => (/^[a-z]+$/i.test(kind) ? sql.lit(kind) : sql.val(kind))));
  return sql`(t.debit_kind in (${named}) or t.credit_kind in (${named}))`;
}

const postingRows = feedSource({
  feed: contract.postingsFeed,
  scope: 'tenant',
  topics: ['balance', 'closedDay', 'manualJournal'],
  totals: true,
  // A transfer has no id of its own, so one is made of its number.
  seqOf: (id) => BigInt(`0x${id.slice(-12)}`),
  query: (_, { account, accountId, currencyCode, journalId, before }, __, sight) => sql<Posting>`(
    select ('00000000-0000-4000-8000-' || lpad(to_hex(t.seq), 12, '0'))::uuid as id, t.*, j.cause_kind, j.cause_step, j.late_for, origin.*,
      (select name from capital_accounts where id = t.debit_account_id) as debit_bank,
      (select name from capital_accounts where id = t.credit_account_id) as credit_bank,
      companies.id as company_id, companies.name as company_name
    from transfers as t join journals as j on j.id = t.journal_id ${joinOrigin('j')}
    left join companies on companies.id = coalesce(t.debit_company_id, t.credit_company_id, origin.client_id)
    where ${before ? valuedBefore('t', before) : sql`true`}
      ${accountId ? sql`and ${accountId} in (t.debit_account_id, t.credit_account_id)` : sql``}
      ${sight === 'compliance' ? sql`` : sql`and not ${IS_FREEZING}`}
      ${account ? sql`and ${touches(accountsBehind(sight, account))}` : sql``}
      ${currencyCode ? sql`and t.currency = ${currencyCode}` : sql``}
      ${journalId ? sql`and t.journal_id = ${journalId}` : sql``})`,
  present: (posting, viewer) => ({
    id: posting.id,
    journalId: posting.journalId,
    creationTime: posting.postedAt.toISOString(),
    valueDate: posting.valueDate,
    lateFor: posting.lateFor,
    cause: describeCause(posting),
    debitBankAccount: posting.debitBank,
    creditBankAccount: posting.creditBank,
    debitAccount: nameOfAccount(accountSeen(sightOf(viewer), posting.debitKind)),
    creditAccount: nameOfAccount(accountSeen(sightOf(viewer), posting.creditKind)),
    amount: amountOf(posting),
    currencyCode: posting.currency,
    companyName: posting.companyName,
    record: recordOf(posting),
  }),
});

export const booksReport: Module = {
  feeds: [postingRows],
  routes: [
    read(contract.getTrialBalance, (context, { query }) => trialBalance(context, query.before)),
    readList(postingRows, contract.listPostings),
  ],
};
