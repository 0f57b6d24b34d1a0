// The general ledger's journals, as other systems read them.
import Papa from 'papaparse';
import { addDays, type CalendarDate } from '#shared/calendar/date';
import { writeSheet } from '#shared/files/sheet/write';
import { amountOf, money } from '#shared/money/money';
import { classOf, isProfit, nameOfAccount } from '#shared/reports/chart';
import {
  journalFileName,
  JOURNALS,
  MOST_XERO_LINES,
  type JournalFormat,
} from '#shared/reports/general-ledger';
import type { Period } from '#shared/reports/period';
import type { FileContent, FileStream } from '#gateway/platform/files/file';
import type { AccountCodes } from './account-codes.js';
import { inChartOrder } from './balance-sheet.js';
import type { Books } from './book-days.js';
import type { BookDay, Line } from './shapes.js';
import { added, sumOf } from '../sums.js';

export interface Journal extends Books, AccountCodes {}

const isClosed = ({ basis }: Books, day: CalendarDate) => basis.closedTo !== null && day <= basis.closedTo;
/** A debit is positive, as each of these systems has it. */
const debitIn = (currency: string, minor: bigint) => amountOf(money(currency, -minor));
const isPosted = ({ baseMinor }: Line) => baseMinor !== 0n;

function journalsOf({ day, journals }: BookDay) {
  return journals
    .map(({ kind, lines }) => ({ day, kind, lines: inChartOrder(lines.filter(isPosted)) }))
    .filter(({ lines }) => lines.length > 0);
}

export function linesOf({ days, codes, basis }: Journal) {
  const sideOf = (minor: bigint) => (minor > 0n ? amountOf(money(basis.currencyCode, minor)) : null);
  return days.flatMap(journalsOf).flatMap(({ day, kind, lines }) =>
    lines.map(({ account, currency, minor, baseMinor }) => ({
      day,
      journal: kind,
      account,
      code: codes[account],
      name: nameOfAccount(account),
      debit: sideOf(-baseMinor),
      credit: sideOf(baseMinor),
      currencyCode: currency,
      amount: debitIn(currency, minor),
    })),
  );
}

function csvOf(journal: Journal): FileStream {
  const headers = {
    Date: 'date',
    Journal: 'text',
    Code: 'text',
    Account: 'text',
    Debit: 'number',
    Credit: 'number',
  } as const;
  const more = {
    Currency: 'text',
    'Original currency': 'text',
    'Original amount': 'number',
    Status: 'text',
  } as const;
  const rows = linesOf(journal).map((line) => [
    ...[line.day, JOURNALS[line.journal], line.code, line.name, line.debit, line.credit],
    ...[
      journal.basis.currencyCode,
      line.currencyCode,
      line.amount,
      isClosed(journal, line.day) ? 'Closed' : 'Open',
    ],
  ]);
  const columns = Object.entries({ ...headers, ...more }).map(([header, kind]) => ({ header, kind }));
  return writeSheet('Journal', 'csv', columns, [rows]);
}

/** Xero takes rows with one narration and date as one journal. Its files must be short, so each code has one line. */
function xeroRowsOf(journal: Journal, day: BookDay): string[][] {
  const { codes, taxRate, basis } = journal;
  return journalsOf(day).flatMap(({ kind, lines }) => {
    const narration = `${JOURNALS[kind]}, ${day.day}${isClosed(journal, day.day) ? '' : ' (day not closed)'}`;
    const coded = lines.map((line) => ({ ...line, code: codes[line.account] }));
    return added(coded, ['code'], ['baseMinor']).map(({ code, baseMinor }) => {
      const names = new Set(
        coded.filter((line) => line.code === code).map(({ account }) => nameOfAccount(account)),
      );
      const date = day.day.split('-').reverse().join('/');
      return [
        narration,
        date,
        [...names].join(', '),
        code,
        taxRate,
        debitIn(basis.currencyCode, baseMinor),
        '',
        '',
        '',
        '',
      ];
    });
  });
}

const XERO_FIELDS = [
  ...['*Narration', '*Date', 'Description', '*AccountCode', '*TaxRate', '*Amount'],
  ...['TrackingName1', 'TrackingOption1', 'TrackingName2', 'TrackingOption2'],
];

/** Whole days, as many as Xero takes from one file, its heading included. */
export function xeroPeriodsOf(journal: Journal) {
  const periods: { from: CalendarDate; to: CalendarDate; lines: number }[] = [];
  for (const day of journal.days) {
    const [last, lines] = [periods.at(-1), xeroRowsOf(journal, day).length];
    if (last && last.lines + lines < MOST_XERO_LINES)
      Object.assign(last, { to: day.day, lines: last.lines + lines });
    else periods.push({ from: day.day, to: day.day, lines });
  }
  return periods;
}

/** It opens with the balances of the day before, so that it stands by itself. `*` marks a closed day, and `!` an open one. */
function hledgerOf(journal: Journal, asked: Period): string {
  const { from, opening, days, codes, basis } = journal;
  const base = basis.currencyCode;
  const postingOf = (name: string, baseMinor: bigint, comment = '') =>
    `    ${name.padEnd(52)}  ${debitIn(base, baseMinor).padStart(16)} ${base}${comment}`;
  const present = ({ account, currency, baseMinor }: Line) => {
    const name = [
      classOf(account),
      nameOfAccount(account).replace(': ', ':'),
      ...(isProfit(account) ? [] : [currency]),
    ];
    return postingOf(name.join(':'), baseMinor, `  ; code: ${codes[account]}`);
  };
  const entryOf = (day: CalendarDate, description: string, postings: readonly string[]) =>
    [`${day} ${isClosed(journal, day) ? '*' : '!'} ${description}`, ...postings].join('\n');

  const before = inChartOrder(opening?.balances.filter(isPosted) ?? []);
  const retained = sumOf(before, ({ account, baseMinor }) => (isProfit(account) ? baseMinor : 0n));
  const brought = [
    ...before.filter(({ account }) => !isProfit(account)).map(present),
    postingOf('equity:Earlier profit', retained),
  ];
  return [
    `; Journal from ${asked.from} to ${asked.to}, in ${base}\ndecimal-mark .`,
    ...(before.length > 0 ? [entryOf(addDays(from, -1), 'Opening balances', brought)] : []),
    ...days
      .flatMap(journalsOf)
      .map(({ day, kind, lines }) => entryOf(day, JOURNALS[kind], lines.map(present))),
  ]
    .join('\n\n')
    .concat('\n');
}

export function journalFile(
  journal: Journal,
  asked: Period & { format: JournalFormat },
): FileStream | FileContent {
  const name = journalFileName(asked);
  if (asked.format === 'csv') return { ...csvOf(journal), name };
  if (asked.format === 'hledger')
    return {
      name,
      contentType: 'text/plain; charset=utf-8',
      content: Buffer.from(hledgerOf(journal, asked)),
    };
  const rows = journal.days.flatMap((day) => xeroRowsOf(journal, day));
  const content = Buffer.from(`${Papa.unparse([XERO_FIELDS, ...rows])}\r\n`);
  return { name, contentType: 'text/csv; charset=utf-8', content };
}
