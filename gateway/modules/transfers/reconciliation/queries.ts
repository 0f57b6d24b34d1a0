import { sql, type RawBuilder } from 'kysely';
import { dateIn } from '#shared/calendar/zone';
import type { ParsedFilterOf } from '#shared/contract/feed';
import { amountOf, money } from '#shared/money/money';
import * as contract from '#shared/modules/transfers/reconciliation/contract';
import { wordsOf } from '#shared/text/words';
import { may } from '#gateway/platform/actor';
import type { ReadContext } from '#gateway/platform/commands/context';
import { contains } from '#gateway/platform/db/search';
import { feedSource } from '#gateway/platform/feeds/source';
import { mayApprove } from '#gateway/platform/proposals/proposal';
import { whichOf } from '#gateway/platform/records/lifecycle';
import { tenantOf } from '../../parties/tenants/index.js';
import { describedEntries, type Entry } from './entries.js';
import { isReceivable } from './explaining/lines.js';
import { proposedMatches, waitingStatements } from './store.js';
import { daysBetween } from './wording.js';

const shared = { scope: 'tenant', topics: ['reconciliation'], totals: true } as const;

export const importRows = feedSource({
  ...shared,
  feed: contract.importsFeed,
  query(tx, { status }) {
    const query = tx
      .selectFrom('statementImports')
      .select([
        'id',
        'seq',
        'referenceNo',
        'status',
        'fileName',
        'statements',
        waitingStatements.column('statementImports.id').as('proposal'),
        'uploadedBy',
        'decidedBy',
        'reason',
        'createdAt',
      ]);
    return status ? query.where('status', 'in', status) : query;
  },
  present(record, viewer) {
    const decides = record.status === 'pendingApproval' && may(viewer, contract.RECONCILERS);
    return {
      ...record,
      newLines: record.statements.reduce((sum, { newLines }) => sum + newLines, 0),
      warnings: record.statements.flatMap(({ warnings }) => warnings).length,
      creationTime: record.createdAt.toISOString(),
      allowedActions: whichOf({ approve: decides && mayApprove(record.proposal, viewer), reject: decides }),
    };
  },
});

function itemsWhere(
  { status, currencyCode, accountId, matchId, search }: ParsedFilterOf<typeof contract.bankLinesFeed>,
  texts: string[],
): RawBuilder<boolean> {
  const conditions = [
    status &&
      sql`i.status = any(${status}) ${status.includes('matched') ? sql`` : sql`and i.status <> 'matched'`}`,
    currencyCode && sql`i.currency = ${currencyCode}`,
    accountId && sql`i.account_id = ${accountId}`,
    matchId && sql`i.match_id = ${matchId}`,
    search && contains([...texts, 'i.reference', 'i.counterparty'], search),
  ];
  return sql`${sql.join([sql`true`, ...conditions.filter(Boolean)], sql` and `)}`;
}

export const lineRows = feedSource({
  ...shared,
  feed: contract.bankLinesFeed,
  wordIndex: 'statement_lines',
  query: (tx, filter) =>
    tx
      .selectFrom('statementLines as i')
      .innerJoin('capitalAccounts as a', 'a.id', 'i.accountId')
      .selectAll('i')
      .select(['a.name as accountName', 'a.purpose'])
      .where(itemsWhere(filter, ['i.description'])),
  present: (line) => ({
    ...line,
    amount: amountOf(line),
    currencyCode: line.currency,
    mayReceive: isReceivable(line, line.purpose),
    party: line.details.party ?? null,
    returnReason: line.details.returnReason ?? null,
    mayRepeat: line.repeats === 'maybe',
    ...(line.status === 'matched' && { reason: null, candidates: [] }),
  }),
});

export function presentEntry(entry: Entry) {
  return {
    ...entry,
    amount: amountOf(entry),
    currencyCode: entry.currency,
    description: wordsOf(entry.causeKind) + (entry.causeStep && `: ${entry.causeStep}`),
  };
}

export const entryRows = feedSource({
  ...shared,
  topics: ['reconciliation', 'balance', 'deposit', 'bankCredit', 'refund', 'cashTransfer'],
  feed: contract.bookEntriesFeed,
  query: (_, filter) =>
    sql<Entry>`(select * from ${describedEntries()} as i where ${itemsWhere(filter, [])})`,
  present: presentEntry,
});

export const matchRows = feedSource({
  ...shared,
  feed: contract.matchesFeed,
  wordIndex: 'matches',
  query(tx, { status, how, daysApart, from, to, search }) {
    let query = tx
      .selectFrom('matches')
      .selectAll()
      .select(proposedMatches.column('matches.id').as('proposal'));
    if (status) query = query.where('status', 'in', status);
    if (how) query = query.where('how', '=', how);
    if (daysApart) query = query.where(sql`abs(bank_date - book_date)`, '>=', daysApart);
    if (from) query = query.where(sql`coalesce(bank_date, book_date)`, '>=', from);
    if (to) query = query.where(sql`coalesce(bank_date, book_date)`, '<=', to);
    return search ? query.where(contains(['reference', 'reason', 'proposedBy'], search)) : query;
  },
  present(match, viewer) {
    const { currency, bankMinor, bookMinor, bankDate, bookDate, status } = match;
    const [show, acts] = [
      (minor: bigint) => amountOf(money(currency, minor)),
      may(viewer, contract.RECONCILERS),
    ];
    const waits = acts && status === 'pendingApproval';
    return {
      ...match,
      currencyCode: currency,
      bankAmount: show(bankMinor),
      bookAmount: show(bookMinor),
      difference: show(bankMinor - bookMinor),
      daysApart: bankDate && bookDate ? daysBetween(bankDate, bookDate) : 0,
      creationTime: match.createdAt.toISOString(),
      allowedActions: whichOf({
        approve: waits && mayApprove(match.proposal, viewer),
        reject: waits,
        unmatch: acts && status === 'matched',
        comment: acts,
      }),
    };
  },
});

export async function ageingOf(context: ReadContext) {
  const { timeZone } = await tenantOf(context);
  const { rows } = await sql<{
    currency: string;
    side: 'bank' | 'books';
    band: number;
    count: bigint;
    minor: bigint;
  }>`
    select currency, side, width_bucket(${dateIn(timeZone, context.now)}::date - day, array[3, 8, 31]) as band, count(*), sum(minor)::bigint as minor from (
      select currency, 'bank' as side, day, minor from statement_lines where status <> 'matched'
      union all select currency, 'books', value_date, minor from book_entries where status <> 'matched'
    ) as breaks group by 1, 2, 3 order by 1, 2`.execute(context.tx);
  return [...new Map(rows.map((row) => [`${row.currency} ${row.side}`, row]))].map(
    ([id, { currency, side }]) => {
      const bandAt = (band: number) => {
        const found = rows.find((row) => row.currency === currency && row.side === side && row.band === band);
        return { count: Number(found?.count ?? 0), amount: amountOf(money(currency, found?.minor ?? 0n)) };
      };
      return {
        id,
        currencyCode: currency,
        side,
        bands: { upTo2Days: bandAt(0), upTo7Days: bandAt(1), upTo30Days: bandAt(2), older: bandAt(3) },
      };
    },
  );
}
