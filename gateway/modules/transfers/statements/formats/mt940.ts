import { Decimal } from '#shared/money/money';
import type { StatementEntry } from '#shared/modules/transfers/statements/contract';
import {
  bankDate,
  dateOfSixDigits,
  firstReference,
  tidy,
  unreadableAt,
  written,
  type Statement,
} from '../statement.js';

interface Field {
  readonly tag: string;
  readonly line: number;
  readonly lines: string[];
}

/** Only known tags start a field, since a wrapped narrative can begin a line with something like `:12:`. */
const TAG = /^(?:\{.*\{4:)?:(13D?|20|21|25P?|28[CD]?|34F|60[FM]?|61|62[FM]?|64|65|86|90[CD]|NS):(.*)$/i;
const BALANCE = /^([CD])\s*(\d{6})\s*([A-Z]{3})?\s*(\d{1,18}(?:[,.]\d{0,8})?)$/;
const ENTRY =
  /^(\d{6})(\d{4}| {4})?\s*(R?[CD])([A-Z])?\s*(\d{1,18}(?:[,.]\d{0,8})?)\s*(?:[A-Z][A-Z\d ]{0,3})?(.*)$/;

function fieldsOf(text: string): Field[] {
  const fields: Field[] = [];
  let open: Field | undefined;
  for (const [index, raw] of text.split(/\r\n|\r|\n|@@/).entries()) {
    const line = raw.replace(/\p{Cc}/gu, '');
    const [, tag, rest = ''] = TAG.exec(line.trimStart()) ?? [];
    if (tag) fields.push((open = { tag: tag.slice(0, 2), line: index + 1, lines: [rest] }));
    else if (/^-(\}.*)?$/.test(line.trim())) open = undefined;
    else open?.lines.push(line);
  }
  return fields;
}

const decimal = (text: string, isDebit: boolean) => Decimal(text.replace(',', '.')).times(isDebit ? -1 : 1);

/** An old German form leaves the currency out of a closing balance. */
function balanceOf({ line, lines: [text = ''] }: Field, openedIn?: string) {
  const [, mark, , currency = openedIn, amount] = BALANCE.exec(text.trim()) ?? [];
  if (!currency || !amount) throw unreadableAt(line, 'is not a balance, such as C260101AUD100,00');
  return { currency, amount: written(decimal(amount, mark === 'D'), currency) };
}

/** The entry date has no year, and takes the one that puts it nearest to the value date. */
function entryDateOf(valueDate: string, digits = ''): string {
  const [month, day] = [Number(digits.slice(0, 2)), Number(digits.slice(2))];
  const monthsAway = month - Number(valueDate.slice(5, 7));
  return (
    bankDate(
      Number(valueDate.slice(0, 4)) - (Math.abs(monthsAway) > 6 ? Math.sign(monthsAway) : 0),
      month,
      day,
    ) ?? valueDate
  );
}

function entryOf({ line, lines: [text = '', ...supplement] }: Field, currency: string): StatementEntry {
  const [, date = '', entered, mark, , amount, references = ''] = ENTRY.exec(text.trim()) ?? [];
  const valueDate = dateOfSixDigits(date);
  if (!amount) throw unreadableAt(line, 'is not an entry: it needs a date, a C or D mark and an amount');
  if (!valueDate) throw unreadableAt(line, `has the date ${date}, which is not YYMMDD`);
  const [own, bank] = references.split('//');
  return {
    // The reversal of a credit is a debit, and of a debit a credit.
    amount: written(decimal(amount, mark === 'D' || mark === 'RC'), currency),
    valueDate,
    entryDate: entryDateOf(valueDate, entered),
    reference: firstReference(own),
    bankReference: firstReference(bank),
    counterparty: '',
    description: tidy(supplement.join(' ')),
  };
}

/** Narratives are free text, Dutch `/NAME/` codes or German `?32` subfields. The coded ones wrap in mid-word. */
function withNarrative(entry: StatementEntry, lines: readonly string[]): StatementEntry {
  const joined = lines.join('');
  const coded = (code: string) => new RegExp(`/${code}/([^/]*)`).exec(joined)?.[1];
  const subfields = (numbers: string) =>
    [...joined.matchAll(new RegExp(`\\?(?:${numbers})([^?]*)`, 'g'))].map((match) => match[1]).join('');
  const narrative = tidy(
    subfields('2\\d|6[0-3]') || (joined.trimStart().startsWith('/') ? joined : lines.join(' ')),
  );
  return {
    ...entry,
    reference: firstReference(
      coded('EREF'),
      entry.reference === 'EREF' ? '' : entry.reference,
      coded('REMI'),
      narrative,
    ),
    counterparty: firstReference(coded('NAME'), subfields('3[23]')),
    description: tidy(`${narrative} ${entry.description}`),
  };
}

export const looksLikeMt940 = (text: string) =>
  /:60[FM]?:\s*[CD]/i.test(text) || /^\s*:(20|25|61):/m.test(text);

/** A statement runs from an opening balance to a closing one. */
export function readMt940(text: string): Statement[] {
  const statements: Statement[] = [];
  let [account, previous] = ['', ''];
  let open: { statement: Statement; line: number } | undefined;
  const unclosed = (line: number) =>
    unreadableAt(line, 'opens a statement that has no closing balance, so the file may be cut short');

  for (const field of fieldsOf(text)) {
    const { tag, line, lines } = field;
    const entries = open?.statement.entries ?? [];
    const last = entries.at(-1);
    if (tag === '25') account = tidy(lines[0] ?? '');
    else if (tag === '86' && last && (previous === '61' || previous === '86'))
      entries[entries.length - 1] =
        previous === '61'
          ? withNarrative(last, lines)
          : { ...last, description: tidy([last.description, ...lines].join(' ')) };
    else if (tag === '60') {
      if (open) throw unclosed(open.line);
      if (!account) throw unreadableAt(line, 'opens a statement before any :25: names its account');
      const { currency, amount } = balanceOf(field);
      open = {
        line,
        statement: {
          format: 'MT940',
          account,
          currencyCode: currency,
          openingBalance: amount,
          closingBalance: null,
          entries: [],
        },
      };
    } else if (tag === '61' || tag === '62') {
      if (!open) throw unreadableAt(line, 'comes before any opening balance');
      if (tag === '61') entries.push(entryOf(field, open.statement.currencyCode));
      else {
        statements.push({
          ...open.statement,
          closingBalance: balanceOf(field, open.statement.currencyCode).amount,
        });
        open = undefined;
      }
    }
    previous = tag;
  }
  if (open) throw unclosed(open.line);
  if (statements.length === 0) throw unreadableAt(1, 'starts an MT940 file that has no opening balance');
  return statements;
}
