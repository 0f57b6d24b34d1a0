// Australian Direct Entry files: 120 ASCII characters a record.
import type { CalendarDate } from '#shared/calendar/date';
import type { AbaSender } from '#shared/modules/transfers/channels/aba';
import { bankText, firstMisfit, type Misfit } from './text.js';

const TRANSACTION_CODES = { debit: '13', credit: '50', salary: '53' };
const AMOUNT_DIGITS = 10;

/** The largest amount, and the largest total, that a file can state. */
export const ABA_MAX_MINOR = 10n ** BigInt(AMOUNT_DIGITS) - 1n;

export interface AbaItem {
  readonly kind: keyof typeof TRANSACTION_CODES;
  readonly bsb: string;
  readonly accountNumber: string;
  readonly name: string;
  readonly minor: bigint;
  /** Shown on the other party's statement. */
  readonly reference: string;
}

export interface AbaFile {
  readonly sender: AbaSender;
  /** At most 12 characters. */
  readonly description: string;
  readonly date: CalendarDate;
  readonly items: readonly AbaItem[];
}

/** Ask before accepting an item, since `writeAba` throws on one that does not fit. */
export function abaMisfitOf(item: Omit<AbaItem, 'kind' | 'bsb'>): Misfit | undefined {
  return firstMisfit([
    ['name', bankText(item.name, 'aba'), 32],
    ['reference', bankText(item.reference, 'aba'), 18],
    ['accountNumber', item.accountNumber, 9],
    ['amount', String(item.minor), AMOUNT_DIGITS],
  ]);
}

function within(value: string, width: number): string {
  if (value.length > width) throw new Error(`"${value}" does not fit an ABA field of ${width} characters`);
  return value;
}

const text = (value: string, width: number) => within(bankText(value, 'aba'), width).padEnd(width);
const number = (value: bigint | number | string, width: number) =>
  within(String(value), width).padStart(width, '0');
const blank = (width: number) => ' '.repeat(width);
const account = (bsb: string, accountNumber: string) =>
  `${bsb.slice(0, 3)}-${within(bsb.slice(3), 3)}${within(accountNumber, 9).padStart(9)}`;

function header({ sender, description, date }: AbaFile): string {
  const [year = '', month = '', day = ''] = date.split('-');
  return [
    '0',
    sender.accountInHeader ? account(sender.bsb, sender.accountNumber) : blank(16),
    ' 01',
    text(sender.bankAbbreviation, 3),
    blank(7),
    text(sender.userName, 26),
    number(sender.userNumber, 6),
    text(description, 12),
    day + month + year.slice(2),
    blank(40),
  ].join('');
}

function detail(item: AbaItem, sender: AbaSender): string {
  return [
    '1',
    account(item.bsb, item.accountNumber),
    ' ',
    TRANSACTION_CODES[item.kind],
    number(item.minor, AMOUNT_DIGITS),
    text(item.name, 32),
    text(item.reference, 18),
    account(sender.bsb, sender.accountNumber),
    text(sender.remitter, 16),
    number(0, 8),
  ].join('');
}

function totalsOf(items: readonly AbaItem[]) {
  const sum = (ofDebits: boolean) =>
    items.reduce((total, item) => total + ((item.kind === 'debit') === ofDebits ? item.minor : 0n), 0n);
  const [credit, debit] = [sum(false), sum(true)];
  return { credit, debit, net: credit > debit ? credit - debit : debit - credit };
}

/** The entry on our own account that brings the net total to zero, for banks that need one. */
function balancingItems({ sender, description, items }: AbaFile): AbaItem[] {
  const { credit, debit, net } = totalsOf(items);
  if (!sender.balancing || net === 0n) return [];
  const { bsb, accountNumber, userName: name } = sender;
  return [
    {
      kind: credit > debit ? 'debit' : 'credit',
      bsb,
      accountNumber,
      name,
      minor: net,
      reference: description,
    },
  ];
}

function trailer(items: readonly AbaItem[]): string {
  const { credit, debit, net } = totalsOf(items);
  const amounts = [net, credit, debit].map((minor) => number(minor, AMOUNT_DIGITS));
  return ['7999-999', blank(12), ...amounts, blank(24), number(items.length, 6), blank(40)].join('');
}

export function writeAba(file: AbaFile): Buffer {
  const items = [...file.items, ...balancingItems(file)];
  const records = [header(file), ...items.map((item) => detail(item, file.sender)), trailer(items)];
  return Buffer.from(records.join('\r\n') + (file.sender.finalNewline ? '\r\n' : ''), 'ascii');
}
