import type { CalendarDate } from '#shared/calendar/date';
import { Decimal } from '#shared/money/money';
import type { StatementEntry } from '#shared/modules/transfers/statements/contract';
import { Unreadable } from '#gateway/platform/files/table/table';
import {
  dateOfSixDigits,
  firstReference,
  partyOf,
  placesOf,
  tidy,
  unreadableAt,
  written,
  type Statement,
} from '../statement.js';
import { natureOfBaiCode, natureOfNabCode } from './natures.js';
import { railOfBaiCode } from './rails.js';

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

/** NAB puts a minus last. */
function amountOf(text: string, currency: string, line: number): Decimal {
  const signed = text.trim().replace(/^(\d+)-$/, '-$1');
  if (!/^[+-]?\d{1,20}$/.test(signed))
    throw unreadableAt(line, 'has an amount that is not a whole number of minor units');
  return Decimal(signed.replace('+', '')).div(10 ** placesOf(currency));
}

interface Group {
  readonly date: CalendarDate;
  readonly currency: string;
  readonly isNab: boolean;
  /** NAB's own form, which has no version, and follows each balance with no count or funds type. */
  readonly isNai: boolean;
  readonly isInterim: boolean;
  readonly markedAs: string | undefined;
}

/** Only a group of status 1 tells of money that has moved. */
const MARKS: Partial<Record<string, string>> = { 2: 'a deletion', 3: 'a correction', 4: 'a test' };

function groupOf(record: BaiRecord, header: readonly string[]): Group {
  const [, originator = '', status = '', day = '', , currency, modifier = ''] = fieldsOf(record).map(
    (field) => field.trim(),
  );
  const date = dateOfSixDigits(day);
  if (!date) throw unreadableAt(record.line, 'has no date in the form YYMMDD');
  const isNab = [originator, header[0] ?? ''].some((bank) => /^NATAAU3/i.test(bank.trim()));
  return {
    date,
    currency: currency || (isNab ? 'AUD' : 'USD'),
    isNab,
    isNai: isNab && !header[7]?.trim(),
    // The date's modifier is 1 or 3 for interim figures, and 2 or 4 for final ones.
    isInterim: ['1', '3'].includes(modifier),
    markedAs: MARKS[Number(status)],
  };
}

function accountOf(record: BaiRecord, group: Group): Statement {
  const [account = '', given = '', ...fields] = fieldsOf(record);
  const currencyCode = given.trim() || group.currency;
  if (!/^[A-Z]{3}$/.test(currencyCode)) throw unreadableAt(record.line, 'has no readable currency');
  const balances = new Map<string, string>();
  while (fields.length > 0) {
    const [code = '', amount = ''] = fields.splice(0, group.isNai ? 2 : 3).map((field) => field.trim());
    if (!group.isNai) takeFunds(fields);
    if (amount && (code === '010' || code === '015'))
      balances.set(code, written(amountOf(amount, currencyCode, record.line), currencyCode));
  }
  return {
    format: 'BAI2',
    account: tidy(account),
    currencyCode,
    openingBalance: balances.get('010') ?? null,
    closingBalance: balances.get('015') ?? null,
    closingDate: balances.has('015') ? group.date : undefined,
    isInterim: group.isInterim || undefined,
    entries: [],
  };
}

/** Codes from 900 are each bank's own. The standard's debits start at 960, and NAB's at 950. */
function signOf(type: number, { isNab }: Group): 1 | -1 | undefined {
  const [ownCredits, ownDebits] = isNab ? [900, 950] : [920, 960];
  if ((type >= 100 && type < 400) || (type >= ownCredits && type < ownDebits)) return 1;
  return (type >= 400 && type < 700) || (type >= ownDebits && type <= 999) ? -1 : undefined;
}

function entryOf(record: BaiRecord, currency: string, group: Group): StatementEntry | undefined {
  const [code = '', amount = '', ...fields] = fieldsOf(record);
  const isMessage = Number(code) === 890;
  if (isMessage) return undefined;
  const [sign, entryDate] = [signOf(Number(code), group), group.date];
  if (!sign) throw unreadableAt(record.line, 'has a type code that is neither a credit nor a debit');
  const valueDate = takeFunds(fields) ?? entryDate;
  const [given = '', own, ...text] = fields;
  // NAB fills an empty reference with zeros, which would make all of a day's lines of one amount look like one.
  const bank = /^0*$/.test(given.trim()) ? '' : given;
  const description = tidy(text.join(',').replace(/^,+|,(?=\s)/g, ' '));
  const signed = amountOf(amount, currency, record.line).times(sign);
  return {
    amount: written(signed, currency),
    valueDate,
    entryDate,
    reference: firstReference(own, description, bank),
    bankReference: firstReference(bank),
    counterparty: '',
    description,
    party: partyOf({ rail: railOfBaiCode(Number(code)) }),
    nature: natureOfBaiCode(Number(code)) ?? (group.isNab ? natureOfNabCode(Number(code)) : undefined),
  };
}

export const looksLikeBai2 = (text: string) => /^\s*01,/.test(text) && /(^|\s)0[23],/.test(text);

/** Control totals are not checked, as banks disagree on what they include. The balances are the check. */
export function readBai2(text: string): Statement[] {
  const statements: Statement[] = [];
  const warnings: string[] = [];
  let header: string[] = [];
  let group: Group | undefined;
  let open: BaiRecord | undefined;
  const records = recordsOf(text);
  for (const record of records) {
    const { code, line } = record;
    const current = statements.at(-1);
    if (code === '01') header = fieldsOf(record);
    else if (code === '02') {
      group = groupOf(record, header);
      if (group.markedAs)
        warnings.push(
          `line ${line} starts a group for ${group.date} that the bank marked as ${group.markedAs}`,
        );
    } else if (group?.markedAs) continue;
    else if (code === '03') {
      if (!group) throw unreadableAt(line, 'opens an account before any group');
      statements.push(accountOf((open = record), group));
    } else if (code === '16') {
      if (!group || !current || !open) throw unreadableAt(line, 'has a transaction outside any account');
      const entry = entryOf(record, current.currencyCode, group);
      if (entry) current.entries.push(entry);
    } else if (code === '49') open = undefined;
  }
  if (open)
    throw unreadableAt(open.line, 'opens an account that has no trailer, so the file may be cut short');
  if (records.at(-1)?.code !== '99')
    throw unreadableAt(
      records.at(-1)?.line ?? 1,
      "is the last, and is not the file's trailer, so the file may be cut short",
    );
  const [first] = statements;
  if (!first && warnings[0]) throw new Unreadable(`${warnings[0]}, which is not new money`);
  if (!first) throw unreadableAt(1, 'starts a BAI2 file that has no account');
  if (warnings.length > 0) first.warnings = warnings.map((warning) => `Left out: ${warning}.`);
  return statements;
}
