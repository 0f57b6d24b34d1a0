// A bank's CSV or XLSX export.
import { Decimal } from '#shared/money/money';
import type { StatementEntry } from '#shared/statements/contract';
import { decimalMarkOf, readAmount } from '#gateway/platform/files/table/amounts';
import { findLayout, type Headings, type Layout, type Mapping } from '#gateway/platform/files/table/columns';
import { dateOrderOf, readDate, type DateOrder } from '#gateway/platform/files/table/dates';
import {
  textOf,
  Unreadable,
  type Cell,
  type TableRow,
  type Workbook,
} from '#gateway/platform/files/table/table';
import { unreadableAt, written, type Statement } from '../statement.js';

const HEADINGS = {
  date: [
    'Date',
    'Transaction date',
    'Booking date',
    'Entry date',
    'Posting date',
    'Posted',
    '交易日期',
    '日期',
  ],
  valueDate: ['Value date', '起息日'],
  amount: ['Amount', 'Transaction amount', '金额'],
  debit: ['Debit', 'Debit amount', 'Debits', 'Withdrawals', 'Money out', 'Paid out', '支出'],
  credit: ['Credit', 'Credit amount', 'Credits', 'Deposits', 'Money in', 'Paid in', '收入'],
  mark: ['Debit/Credit', 'Credit/Debit', 'DR/CR', 'CR/DR', 'D/C'],
  balance: ['Balance', 'Running balance', 'Closing balance', '余额'],
  reference: ['Reference', 'Payment reference', 'Customer reference', '附言'],
  bankReference: ['Bank reference', 'Transaction ID', '流水号'],
  description: ['Description', 'Narrative', 'Details', 'Transaction details', 'Particulars', 'Memo', '摘要'],
  counterparty: ['Counterparty', 'Other party', 'Payee', 'Payer', 'Name', '对方户名'],
  account: ['Account', 'Account number', 'Bank account', '账号'],
  currency: ['Currency', 'CCY', '币种'],
} as const;
type Field = keyof typeof HEADINGS;

export interface TableReading {
  readonly currencyCode: string;
  readonly dateOrder?: DateOrder;
  /** For each field, its column's heading, or its number from 1 in a file that has no headings. */
  readonly columns?: Readonly<Partial<Record<Field, string>>>;
}

function layoutOf(
  sheets: Workbook['sheets'],
  { columns = {} }: TableReading,
): Omit<Layout<Field>, 'sheetsWithHeader'> {
  const saved = Object.entries(columns);
  if (saved.length > 0 && saved.every(([, column]) => /^\d+$/.test(column))) {
    const mapping: Mapping<Field> = Object.fromEntries(
      saved.map(([field, column]) => [field, Number(column) - 1]),
    );
    const sheet = sheets[0] ?? [];
    const start = sheet.findIndex(
      ({ cells }) => readDate(cells[mapping.date ?? mapping.valueDate ?? -1] ?? '', undefined).date,
    );
    const rows = start === -1 ? [] : sheet.slice(start);
    return { mapping: start === -1 ? {} : mapping, rows, columns: rows[0]?.cells.map(String) ?? [] };
  }
  const taken = saved.map(([, heading]) => heading.toLowerCase());
  const usual = Object.entries(HEADINGS).map(([field, names]) => [
    field,
    names.filter((name) => !taken.includes(name.toLowerCase())),
  ]);
  const layout = findLayout<Field>(
    sheets,
    Object.fromEntries([...usual, ...saved.map(([field, heading]) => [field, [heading]])]) as Headings<Field>,
  );
  const [, missing] = saved.find(([field]) => layout.mapping[field as Field] === undefined) ?? [];
  if (missing)
    throw new Unreadable(`it has no column headed "${missing}", which this account's saved columns name`);
  return layout;
}

interface Line {
  readonly entry: StatementEntry;
  readonly balance: Decimal | undefined;
}

/** Banks mark a debit with a minus at either end, with brackets, or with DR. */
function unsigned(cell: Cell): { magnitude: Cell; sign: 1 | -1 } {
  const text = textOf(cell).replace('\u2212', '-');
  const magnitude = text.replace(/\s*\b[DC]R$|[()-]/gi, '').trim();
  return {
    magnitude: typeof cell === 'string' ? magnitude : { number: magnitude },
    sign: /^[^\d]*[-(]|(-|\bDR)$/i.test(text) ? -1 : 1,
  };
}

/** The running balance says which way the rows run. Failing that, the dates do. */
function oldestFirst(lines: Line[]): Line[] {
  const follows = (list: Line[]) =>
    list.filter((line, at) => line.balance && list[at - 1]?.balance?.plus(line.entry.amount).eq(line.balance))
      .length;
  const reversed = lines.toReversed();
  const byBalance = follows(reversed) - follows(lines);
  return byBalance > 0 ||
    (byBalance === 0 && (lines[0]?.entry.entryDate ?? '') > (reversed[0]?.entry.entryDate ?? ''))
    ? reversed
    : lines;
}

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
      'it is not camt.053, MT940 or BAI2, and has no rows under columns headed Date and Amount, or Date, Debit and Credit',
    );

  const cell = (row: TableRow, field: Field) => row.cells[mapping[field] ?? -1] ?? '';
  const cellsOf = (...fields: Field[]) => rows.flatMap((row) => fields.map((field) => cell(row, field)));
  const mark =
    decimalMarkOf(cellsOf('amount', 'debit', 'credit', 'balance').map((each) => unsigned(each).magnitude)) ??
    (delimiter === ',' ? '.' : undefined);
  const order = reading.dateOrder ?? dateOrderOf(cellsOf('date', 'valueDate'));

  function amountIn(row: TableRow, field: Field): Decimal | undefined {
    const { magnitude, sign } = unsigned(cell(row, field));
    if (textOf(magnitude) === '') return undefined;
    const read = readAmount(magnitude, mark);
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

  const accounts = new Map<string, Line[]>();
  for (const row of rows) {
    if (row.cells.slice(columns.length).some((each) => each !== ''))
      throw unreadableAt(row.line, 'has more cells than the header, so a comma may need quotation marks');
    const text = (field: Field) => textOf(cell(row, field));
    const [debit, credit, signed] = [
      amountIn(row, 'debit'),
      amountIn(row, 'credit'),
      amountIn(row, 'amount'),
    ];
    // A row with no amount states a balance or a heading.
    if (!signed && !debit && !credit) {
      if (dateIn(row, 'date') && cell(row, 'balance') === '')
        throw unreadableAt(row.line, 'has a date but no amount');
      continue;
    }
    const amount = signed
      ? /^d/i.test(text('mark'))
        ? signed.abs().neg()
        : signed
      : (credit ?? Decimal(0)).minus(debit?.abs() ?? 0);
    const entryDate = dateIn(row, 'date') ?? dateIn(row, 'valueDate');
    if (!entryDate) throw unreadableAt(row.line, 'has an amount but no date');
    const currency = text('currency').toUpperCase() || reading.currencyCode;
    if (!/^[A-Z]{3}$/.test(currency)) throw unreadableAt(row.line, 'has no three-letter currency code');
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
    accounts.get(key)?.push({ entry, balance: amountIn(row, 'balance') });
  }
  if (accounts.size === 0) throw new Unreadable('it has no entries');
  return [...accounts].map(([key, lines]) => statementOf(key.slice(3), key.slice(0, 3), lines));
}
