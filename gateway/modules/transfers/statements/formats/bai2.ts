import type { CalendarDate } from '#shared/calendar/date';
import { Decimal } from '#shared/money/money';
import type { StatementEntry } from '#shared/modules/transfers/statements/contract';
import {
  dateOfSixDigits,
  firstReference,
  placesOf,
  tidy,
  unreadableAt,
  written,
  type Statement,
} from '../statement.js';

interface BaiRecord {
  readonly code: string;
  readonly line: number;
  /** Its own text, then that of each continuation. */
  readonly parts: string[];
}

const CODES = '01|02|03|16|49|88|98|99';
const STARTS_RECORD = new RegExp(`^(${CODES}),(.*)$`);
/** Some banks put several records on a line. Without the space, a date such as 12/03, in a text would look like one. */
const BETWEEN_RECORDS = new RegExp(`(?<=/)\\s+(?=(?:${CODES}),)`);

function recordsOf(text: string): BaiRecord[] {
  const records: BaiRecord[] = [];
  for (const [index, line] of text.split(/\r\n|\r|\n/).entries()) {
    for (const piece of line.trim().split(BETWEEN_RECORDS)) {
      const [, code, rest = ''] = STARTS_RECORD.exec(piece) ?? [];
      const { parts } = records.at(-1) ?? { parts: [] as string[] };
      if (code === '88') parts.push(rest);
      else if (code) records.push({ code, line: index + 1, parts: [rest] });
      else if (piece) parts.push((parts.pop() ?? '') + (records.at(-1)?.code === '16' ? ' ' : '') + piece);
    }
  }
  return records;
}

const fieldsOf = ({ parts }: BaiRecord) =>
  parts
    .map((part) => part.replace(/\/$/, ''))
    .join(',')
    .split(',');

/** Takes a funds type and the fields that follow from it. It gives the value date, when the type is V. */
function takeFunds(fields: string[]): CalendarDate | undefined {
  const type = fields.shift()?.trim().toUpperCase();
  if (type === 'V') return dateOfSixDigits(fields.splice(0, 2)[0] ?? '');
  if (type === 'S') fields.splice(0, 3);
  if (type === 'D') fields.splice(0, 2 * Number(fields.shift()));
  return undefined;
}

function amountOf(text: string, currency: string, line: number): Decimal {
  if (!/^[+-]?\d{1,20}$/.test(text.trim()))
    throw unreadableAt(line, 'has an amount that is not a whole number of minor units');
  return Decimal(text.trim().replace('+', '')).div(10 ** placesOf(currency));
}

function accountOf(record: BaiRecord, groupCurrency: string): Statement {
  const [account = '', given = '', ...fields] = fieldsOf(record);
  const currencyCode = given.trim() || groupCurrency;
  if (!/^[A-Z]{3}$/.test(currencyCode)) throw unreadableAt(record.line, 'has no readable currency');
  const balances = new Map<string, string>();
  while (fields.length > 0) {
    const [code = '', amount = ''] = fields.splice(0, 3).map((field) => field.trim());
    takeFunds(fields);
    if (amount && (code === '010' || code === '015'))
      balances.set(code, written(amountOf(amount, currencyCode, record.line), currencyCode));
  }
  return {
    format: 'BAI2',
    account: tidy(account),
    currencyCode,
    openingBalance: balances.get('010') ?? null,
    closingBalance: balances.get('015') ?? null,
    entries: [],
  };
}

/** Codes from 900 are each bank's own, split into credits and debits at 960. Code 890 is a message. */
function entryOf(record: BaiRecord, currency: string, entryDate: CalendarDate): StatementEntry | undefined {
  const [code = '', amount = '', ...fields] = fieldsOf(record);
  const type = Number(code);
  if (type === 890) return undefined;
  const isCredit = (type >= 100 && type < 400) || (type >= 920 && type < 960);
  if (!isCredit && !((type >= 400 && type < 700) || (type >= 960 && type <= 999)))
    throw unreadableAt(record.line, 'has a type code that is neither a credit nor a debit');
  const valueDate = takeFunds(fields) ?? entryDate;
  const [bank, own, ...text] = fields;
  const description = tidy(text.join(',').replace(/^,+|,(?=\s)/g, ' '));
  const signed = amountOf(amount, currency, record.line).times(isCredit ? 1 : -1);
  return {
    amount: written(signed, currency),
    valueDate,
    entryDate,
    reference: firstReference(own, description, bank),
    bankReference: firstReference(bank),
    counterparty: '',
    description,
  };
}

export const looksLikeBai2 = (text: string) => /^\s*01,/.test(text) && /(^|\s)0[23],/.test(text);

/** Control totals are not checked, as banks disagree on what they include. The balances are the check. */
export function readBai2(text: string): Statement[] {
  const statements: Statement[] = [];
  let group: { date: CalendarDate; currency: string } | undefined;
  let open: BaiRecord | undefined;
  for (const record of recordsOf(text)) {
    const { code, line } = record;
    const current = statements.at(-1);
    if (code === '02') {
      const fields = fieldsOf(record);
      const date = dateOfSixDigits(fields[3]?.trim() ?? '');
      if (!date) throw unreadableAt(line, 'has no date in the form YYMMDD');
      group = { date, currency: fields[5]?.trim() || 'USD' };
    } else if (code === '03') {
      if (!group) throw unreadableAt(line, 'opens an account before any group');
      statements.push(accountOf((open = record), group.currency));
    } else if (code === '16') {
      if (!group || !current || !open) throw unreadableAt(line, 'has a transaction outside any account');
      const entry = entryOf(record, current.currencyCode, group.date);
      if (entry) current.entries.push(entry);
    } else if (code === '49') open = undefined;
  }
  if (open)
    throw unreadableAt(open.line, 'opens an account that has no trailer, so the file may be cut short');
  if (statements.length === 0) throw unreadableAt(1, 'starts a BAI2 file that has no account');
  return statements;
}
