// Which column of a bank's export holds what.
import { findLayout, type Headings, type Layout, type Mapping } from '#gateway/platform/files/table/columns';
import { readDate, type DateOrder } from '#gateway/platform/files/table/dates';
import { Unreadable, type Workbook } from '#gateway/platform/files/table/table';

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
  debit: ['Debit', 'Debit amount', 'Debits', 'Withdrawal', 'Withdrawals', 'Money out', 'Paid out', '支出'],
  credit: ['Credit', 'Credit amount', 'Credits', 'Deposit', 'Deposits', 'Money in', 'Paid in', '收入'],
  mark: ['Debit/Credit', 'Credit/Debit', 'DR/CR', 'CR/DR', 'D/C'],
  balance: ['Balance', 'Running balance', 'Closing balance', '余额'],
  reference: ['Reference', 'Payment reference', 'Customer reference', '附言'],
  bankReference: ['Bank reference', 'Transaction ID', '流水号'],
  description: ['Description', 'Narrative', 'Details', 'Transaction details', 'Particulars', 'Memo', '摘要'],
  counterparty: ['Counterparty', 'Other party', 'Payee', 'Payer', 'Name', '对方户名'],
  account: ['Account', 'Account number', 'Bank account', '账号'],
  currency: ['Currency', 'CCY', '币种'],
  status: ['Status'],
} as const;
export type Field = keyof typeof HEADINGS;

export interface TableReading {
  readonly currencyCode: string;
  readonly dateOrder?: DateOrder;
  /** For each field, its column's heading, or its number from 1 in a file that has no headings. */
  readonly columns?: Readonly<Partial<Record<Field, string>>>;
}

export function layoutOf(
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
