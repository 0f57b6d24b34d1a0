import { groupBy, partition } from 'es-toolkit/array';
import { addDays } from '#shared/calendar/date';
import { amountOf, money } from '#shared/money/money';
import { periodOfMonth, type Finding } from '#shared/reports/month-end';
import type { ReadContext } from '#gateway/platform/commands/context';
import { lastEndedDay } from '../../modules/money/ledger/index.js';
import { bankAccountsAt } from '../../modules/transfers/safeguarding/index.js';
import { booksOf, firstDayOf, type Books } from '../general-ledger/index.js';
import { sumOf } from '../sums.js';
import { aboutMonth, missingRates, monthOf, nothingToClose, outOfTurn, unpostedEntries } from './blocks.js';
import { cashWarnings } from './cash-warnings.js';
import { lastClosedMonth } from './closed-months.js';
import { estimatedRates, undecidedDeals } from './dealing-warnings.js';
import { sha256 } from './pack/format.js';

const MOST_OF_A_KIND = 25;

export const profitIn = (days: Books['days']) =>
  sumOf(days, ({ results }) => sumOf(results, ({ minor }) => minor));

function bounded(findings: readonly Finding[]): Finding[] {
  return Object.values(groupBy(findings, ({ kind }) => kind)).flatMap((all) => {
    const [next, ...rest] = all.slice(MOST_OF_A_KIND);
    if (!next || rest.length === 0) return all;
    return [
      ...all.slice(0, MOST_OF_A_KIND),
      { ...next, text: `${next.text} So it is with ${rest.length} more.` },
    ];
  });
}

/** A tenant with years of history starts with any month. */
async function firstClose(context: ReadContext, from: string): Promise<Finding[]> {
  const first = await firstDayOf(context);
  if (first === null || first >= from || (await lastClosedMonth(context))) return [];
  const text = `No month has been closed. The books from ${first} to ${addDays(from, -1)} are closed for good with this one, and get no pack.`;
  return [aboutMonth('firstClose', text, monthOf(first))];
}

async function findingsOf(context: ReadContext, month: string, books: Books) {
  const nothing = await nothingToClose(context, month);
  if (nothing) return { blocks: [nothing], warnings: [], banks: [] };

  const { from, to } = periodOfMonth(month);
  const [ended, { closedTo }] = [await lastEndedDay(context), books.basis];
  // The day before gives the opening balances their values.
  const days = [
    ...(await booksOf(context, { from: addDays(from, -1), to: addDays(from, -1) })).days,
    ...books.days,
  ];
  const past = days.filter(({ day }) => day <= ended);
  const [closed, open] = partition(past, ({ day }) => closedTo !== null && day <= closedTo);
  const soFar = { from: books.days[0]?.day ?? from, to: to < ended ? to : ended };
  const banks = soFar.from <= soFar.to ? await bankAccountsAt(context, soFar.to) : [];
  return {
    banks,
    blocks: [
      ...(await outOfTurn(context, month)),
      ...missingRates(open, 'Give it one.'),
      ...(await unpostedEntries(context, to)),
    ],
    warnings: [
      ...(await firstClose(context, from)),
      ...missingRates(closed, 'That day is closed, and counts it for nothing.'),
      ...(to <= ended ? await estimatedRates(context, books) : []),
      ...(soFar.from <= soFar.to ? await cashWarnings(context, soFar, banks) : []),
      ...(soFar.from <= soFar.to ? await undecidedDeals(context, soFar) : []),
    ],
  };
}

/** All but the ledger's verification, which closing the days does too. */
export async function reviewMonth(context: ReadContext, month: string) {
  const period = periodOfMonth(month);
  const books = await booksOf(context, period);
  const { blocks, warnings, banks } = await findingsOf(context, month, books);
  const { currencyCode } = books.basis;
  return {
    month,
    ...period,
    currencyCode,
    banks,
    profit: amountOf(money(currencyCode, profitIn(books.days))),
    blocks: bounded(blocks),
    warnings: bounded(warnings).map((each) => ({ ...each, key: sha256(month + each.text).slice(0, 16) })),
  };
}
