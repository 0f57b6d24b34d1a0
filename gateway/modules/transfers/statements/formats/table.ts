// A bank's CSV or XLSX export.
import { isCurrency } from '#shared/money/currency';
import { Decimal } from '#shared/money/money';
import type { StatementEntry } from '#shared/modules/transfers/statements/contract';
import { currencyBeside, decimalMarkOf, readAmount } from '#gateway/platform/files/table/amounts';
import { namesOtherCurrency } from '#gateway/platform/files/table/currency-marks';
import { dateOrderOf, readDate } from '#gateway/platform/files/table/dates';
import {
  shownOf,
  textOf,
  Unreadable,
  type TableRow,
  type Workbook,
} from '#gateway/platform/files/table/table';
import { unreadableAt, written, type Statement } from '../statement.js';
import { layoutOf, type Field, type TableReading } from './table-layout.js';
import { doubtfulMarkIn, markColumnOf, secondMarkColumnOf, signOfMark, unsigned } from './table-signs.js';
import { doubtfulStatusIn, hasMoved } from './table-status.js';

const TOTAL = /^((sub|grand)[ -]?)?totals?:?$|^(合计|总计)/i;
const BALANCE = /^((opening|closing) balance|(balance )?(brought|carried) forward|(期初|期末)余额):?$/i;
const NAMES_BALANCE = /balance|saldo|solde|\b[bc]\/f|(brought|carried) forward|余额/i;

const unknownMark = (line: number, mark: string) =>
  unreadableAt(
    line,
    mark === ''
      ? 'is marked neither debit nor credit'
      : `is marked "${mark.slice(0, 40)}", which is neither debit nor credit`,
  );

interface Line {
  readonly entry: StatementEntry;
  readonly balance: Decimal | undefined;
}

const follows = (line: Line, before: Line | undefined) =>
  line.balance !== undefined && before?.balance?.plus(line.entry.amount).eq(line.balance) === true;

/** The running balance says which way the rows run. Failing that, the dates do. */
function oldestFirst(lines: readonly Line[]): readonly Line[] {
  const following = (list: readonly Line[]) => list.filter((line, at) => follows(line, list[at - 1])).length;
  const reversed = lines.toReversed();
  const byBalance = following(reversed) - following(lines);
  return byBalance > 0 ||
    (byBalance === 0 && (lines[0]?.entry.entryDate ?? '') > (reversed[0]?.entry.entryDate ?? ''))
    ? reversed
    : lines;
}

/** A running balance shows what a row did to the account, whatever its words say. */
const isWitnessed = (lines: readonly Line[]) =>
  lines.length > 1 &&
  oldestFirst(lines).every(
    (line, at, all) =>
      at === 0 ||
      (follows(line, all[at - 1]) && line.entry.entryDate >= (all[at - 1]?.entry.entryDate ?? '')),
  );

function statementOf(account: string, currencyCode: string, lines: Line[]): Statement {
  const ordered = oldestFirst(lines);
  const [first, closing] = [ordered[0], ordered.at(-1)?.balance];
  const openingBalance = first?.balance
    ? written(first.balance.minus(first.entry.amount), currencyCode)
    : null;
  return {
    format: 'table',
    account,
    currencyCode,
    openingBalance,
    closingBalance: closing ? written(closing, currencyCode) : null,
    entries: lines.map((line) => line.entry),
  };
}

export function readTableStatements({ sheets, delimiter }: Workbook, reading: TableReading): Statement[] {
  const { mapping, rows, columns } = layoutOf(sheets, reading);
  const has = (...fields: Field[]) => fields.some((field) => mapping[field] !== undefined);
  if (!has('date', 'valueDate') || !has('amount', 'debit', 'credit'))
    throw new Unreadable(
      'it is not camt.053, MT940 or BAI2, and has no rows under columns headed Date and Amount, or Date, Debit and Credit. If its headings differ, or it has neither headings nor a running balance, set the Columns of its account',
    );

  const cell = (row: TableRow, field: Field) => row.cells[mapping[field] ?? -1] ?? '';
  const cellsOf = (...fields: Field[]) => rows.flatMap((row) => fields.map((field) => cell(row, field)));
  const decimalMark =
    decimalMarkOf(cellsOf('amount', 'debit', 'credit', 'balance').map((each) => unsigned(each).magnitude)) ??
    (delimiter === ',' ? '.' : undefined);
  const order = reading.dateOrder ?? dateOrderOf(cellsOf('date', 'valueDate'));

  const isSigned = cellsOf('amount').some((each) => unsigned(each).sign === -1);
  const unmapped = [...columns.keys()].filter((column) => !Object.values(mapping).includes(column));
  const markColumn = mapping.mark ?? (isSigned ? undefined : markColumnOf(rows, unmapped));
  const secondMarks = isSigned ? (mapping.mark ?? secondMarkColumnOf(rows, unmapped)) : undefined;
  const marksCredits = rows.some(({ cells }) => signOfMark(textOf(cells[markColumn ?? -1])) === 1);
  const missingSide = (['debit', 'credit'] as const).find((side) => !has('amount', side));

  function amountIn(row: TableRow, field: Field): Decimal | undefined {
    const { magnitude, sign } = unsigned(cell(row, field));
    if (textOf(magnitude) === '') return undefined;
    const read = readAmount(magnitude, decimalMark);
    if ('problem' in read)
      throw unreadableAt(
        row.line,
        `has an ${read.problem} ${field}: ${textOf(cell(row, field)).slice(0, 40)}`,
      );
    return Decimal(read.amount).times(sign);
  }

  function dateIn(row: TableRow, field: Field): string | undefined {
    if (cell(row, field) === '') return undefined;
    const { date, isAmbiguous } = readDate(cell(row, field), order);
    if (isAmbiguous)
      throw unreadableAt(row.line, 'has a date that could be day first or month first, so say which');
    if (!date)
      throw unreadableAt(row.line, `has an unreadable date: ${textOf(cell(row, field)).slice(0, 40)}`);
    return date;
  }

  function marked(row: TableRow, amount: Decimal): Decimal {
    const mark = textOf(row.cells[markColumn ?? -1]);
    const sign = signOfMark(mark);
    if (!sign && !isSigned && (mark !== '' || marksCredits)) throw unknownMark(row.line, mark);
    return sign === -1 ? amount.abs().neg() : amount;
  }

  /** A column can name it, or a code beside an amount or in its heading. */
  function currencyIn(row: TableRow): string {
    const codes = (['amount', 'debit', 'credit'] as const).flatMap((field) => [
      currencyBeside(unsigned(cell(row, field)).magnitude),
      /\(([A-Z]{3})\)/.exec(columns[mapping[field] ?? -1] ?? '')?.[1],
    ]);
    const named = textOf(cell(row, 'currency')).normalize('NFKC').toUpperCase();
    const [currency = reading.currencyCode, another] = new Set(
      [named, ...codes.filter((code) => code && isCurrency(code))].filter(Boolean),
    );
    if (another) throw unreadableAt(row.line, `names both ${currency} and ${another}`);
    if (!/^[A-Z]{3}$/.test(currency)) throw unreadableAt(row.line, 'has no three-letter currency code');
    for (const field of ['amount', 'debit', 'credit'] as const)
      if (
        namesOtherCurrency(
          unsigned(cell(row, field)).magnitude,
          columns[mapping[field] ?? -1] ?? '',
          currency,
        )
      )
        throw unreadableAt(row.line, `has an amount that is marked as another currency than ${currency}`);
    return currency;
  }

  const isTotal = (row: TableRow) =>
    row.cells.some((each) => TOTAL.test(textOf(each))) &&
    !readDate(cell(row, 'date') || cell(row, 'valueDate'), order).date;

  const accounts = new Map<string, Line[]>();
  let doubt: Unreadable | undefined;
  for (const [at, row] of rows.entries()) {
    if (row.cells.slice(columns.length).some((each) => each !== ''))
      throw unreadableAt(row.line, 'has more cells than the header, so a comma may need quotation marks');
    const text = (field: Field) => shownOf(cell(row, field));
    const moved = hasMoved(text('status'));
    if (isTotal(row) || moved === false) continue;
    const [debit, credit, signed, balance] = [
      amountIn(row, 'debit'),
      amountIn(row, 'credit'),
      amountIn(row, 'amount'),
      amountIn(row, 'balance'),
    ];
    const net = (credit ?? Decimal(0)).minus(debit?.abs() ?? 0);
    // Beside a column of debits, an amount may be written with no sign.
    const amount = signed && !signed.eq(net.abs()) ? marked(row, signed) : net;
    if (BALANCE.test(text('description'))) {
      if (amount.eq(0) || balance?.eq(amount)) continue;
      if (!balance)
        throw unreadableAt(
          row.line,
          'looks like a balance. Remove it, or if it is money, change its description',
        );
    }
    if (missingSide && amount.eq(0) && dateIn(row, 'date'))
      throw unreadableAt(
        row.line,
        `has no amount, and no column is headed as the ${missingSide}s. Name it in the Columns of its account`,
      );
    // A row with no amount states a balance or a heading.
    if (!signed && !debit && !credit) {
      const statesBalance =
        balance &&
        (NAMES_BALANCE.test(text('description')) ||
          [rows[at - 1], rows[at + 1]].some((beside) => beside && amountIn(beside, 'balance')?.eq(balance)));
      if (!statesBalance && (dateIn(row, 'date') ?? dateIn(row, 'valueDate')))
        throw unreadableAt(row.line, 'has a date but no amount');
      continue;
    }
    const entryDate = dateIn(row, 'date') ?? dateIn(row, 'valueDate');
    if (!entryDate) throw unreadableAt(row.line, 'has an amount but no date');
    const status = moved ? !has('status') && doubtfulStatusIn(row, unmapped) : text('status');
    if (status)
      doubt ??= unreadableAt(
        row.line,
        `has the status "${status.slice(0, 40)}", which does not say whether the money moved. Remove the row if it did not, or else clear its status`,
      );
    const said = signOfMark(textOf(row.cells[secondMarks ?? -1]));
    if (amount.times(said ?? 0).lt(0) || /(?<![A-Z])CR$/i.test(textOf(cell(row, 'debit'))))
      doubt ??= unreadableAt(row.line, 'says that it is both a debit and a credit');
    const currency = currencyIn(row);
    const entry = {
      amount: written(amount, currency),
      entryDate,
      valueDate: dateIn(row, 'valueDate') ?? entryDate,
      reference: text('reference') || text('description'),
      bankReference: text('bankReference'),
      counterparty: text('counterparty'),
      description: text('description'),
    };
    const key = currency + text('account');
    if (!accounts.has(key)) accounts.set(key, []);
    accounts.get(key)?.push({ entry, balance });
  }
  if (accounts.size === 0) throw new Unreadable('it has no entries');
  const isUnmarked = !isSigned && markColumn === undefined && !has('debit', 'credit');
  const doubtful = isUnmarked && doubtfulMarkIn(rows, columns, unmapped);
  if (doubtful) doubt ??= unknownMark(doubtful.line, doubtful.mark);
  if (doubt && ![...accounts.values()].every(isWitnessed)) throw doubt;
  return [...accounts].map(([key, lines]) => statementOf(key.slice(3), key.slice(0, 3), lines));
}
