// ISO 20022 statements. Only the elements that every version shares are needed, so a file need not pass its schema.
import { Decimal } from '#shared/money/money';
import type { StatementEntry } from '#shared/modules/transfers/statements/contract';
import { Unreadable } from '#gateway/platform/files/table/table';
import type { XmlElement } from '#gateway/platform/files/xml';
import { bankDate, firstReference, tidy, written, type Statement } from '../statement.js';

function signedAmountOf(element: XmlElement, currency: string, where: string): string {
  const [amount, mark] = [element.text('Amt'), element.text('CdtDbtInd')];
  const own = element.all('Amt')[0]?.attribute('Ccy') || currency;
  if (!/^(\d{1,18}(\.\d{0,8})?|\.\d{1,8})$/.test(amount))
    throw new Unreadable(`${where} has no readable amount`);
  if (mark !== 'CRDT' && mark !== 'DBIT') throw new Unreadable(`${where} is marked neither CRDT nor DBIT`);
  if (own !== currency)
    throw new Unreadable(`${where} is in ${own.slice(0, 3)}, but its account is in ${currency}`);
  return written(Decimal(amount).times(mark === 'DBIT' ? -1 : 1), currency);
}

function dateAt(element: XmlElement | undefined, path: string) {
  const [, year, month, day] =
    /^(\d{4})-(\d\d)-(\d\d)/.exec(element?.text(`${path}/Dt`) || element?.text(`${path}/DtTm`) || '') ?? [];
  return bankDate(Number(year), Number(month), Number(day));
}

function entryOf(
  entry: XmlElement,
  currency: string,
  closing: XmlElement | undefined,
  where: string,
): StatementEntry {
  const amount = signedAmountOf(entry, currency, where);
  const entryDate = dateAt(entry, 'BookgDt') ?? dateAt(entry, 'ValDt') ?? dateAt(closing, 'Dt');
  if (!entryDate) throw new Unreadable(`${where} has no readable date`);
  // A collective entry's own details belong to its parts, so only a single one speaks for it.
  const details = entry.all('NtryDtls/TxDtls');
  const only = details.length === 1 ? details[0] : undefined;
  const party = `RltdPties/${amount.startsWith('-') ? 'Cdtr' : 'Dbtr'}`;
  const remittance = (only?.all('RmtInf/Ustrd') ?? []).map((line) => line.text()).join(' ');
  const bankReference = firstReference(
    entry.text('AcctSvcrRef'),
    only?.text('Refs/AcctSvcrRef'),
    entry.text('NtryRef'),
  );
  return {
    amount,
    entryDate,
    valueDate: dateAt(entry, 'ValDt') ?? entryDate,
    reference: firstReference(
      only?.text('Refs/EndToEndId'),
      only?.text('RmtInf/Strd/CdtrRefInf/Ref'),
      remittance,
      entry.text('NtryDtls/Btch/PmtInfId'),
      bankReference,
    ),
    bankReference,
    counterparty: firstReference(only?.text(`${party}/Nm`), only?.text(`${party}/Pty/Nm`)),
    description: tidy(
      [remittance, only?.text('AddtlTxInf'), entry.text('AddtlNtryInf')].filter(Boolean).join(' '),
    ),
  };
}

const isBooked = (entry: XmlElement) =>
  !['PDNG', 'INFO', 'FUTR'].includes(entry.text('Sts/Cd') || entry.text('Sts'));

function statementOf(statement: XmlElement, index: number): Statement {
  const where = `statement ${index + 1}`;
  const balances = statement.all('Bal');
  const ofType = (code: string) => balances.filter((balance) => balance.text('Tp/CdOrPrtry/Cd') === code);
  const interim = ofType('ITBD');
  // One page of a long statement opens or closes on an interim balance.
  const closing = ofType('CLBD').at(-1) ?? interim.pop();
  const opening = ofType('OPBD')[0] ?? ofType('PRCD')[0] ?? interim[0];
  const account = statement.text('Acct/Id/IBAN') || statement.text('Acct/Id/Othr/Id');
  const currencyCode =
    statement.text('Acct/Ccy') ||
    [...statement.all('Bal/Amt'), ...statement.all('Ntry/Amt')][0]?.attribute('Ccy') ||
    '';
  if (!account) throw new Unreadable(`${where} names no account`);
  if (!/^[A-Z]{3}$/.test(currencyCode)) throw new Unreadable(`${where} names no currency`);
  return {
    format: 'camt.053',
    account: tidy(account),
    currencyCode,
    openingBalance: opening ? signedAmountOf(opening, currencyCode, `the opening balance of ${where}`) : null,
    closingBalance: closing ? signedAmountOf(closing, currencyCode, `the closing balance of ${where}`) : null,
    entries: statement
      .all('Ntry')
      .flatMap((entry, at) =>
        isBooked(entry) ? entryOf(entry, currencyCode, closing, `entry ${at + 1} of ${where}`) : [],
      ),
  };
}

export function readCamt053(document: XmlElement): Statement[] {
  const statements = [...document.all('Document/BkToCstmrStmt/Stmt'), ...document.all('BkToCstmrStmt/Stmt')];
  if (statements.length === 0) throw new Unreadable('it is XML, but holds no camt.053 statement');
  return statements.map(statementOf);
}
