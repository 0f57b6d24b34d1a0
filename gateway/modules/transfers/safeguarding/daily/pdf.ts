import { DECLARATION, type Sheet } from '#shared/modules/transfers/safeguarding/daily';
import { groupDigits } from '#shared/money/money';
import type { FileContent } from '#gateway/platform/files/file';
import { BrandedPdf } from '#gateway/platform/files/pdf';
import { isolated } from '#gateway/platform/files/pdf-runs';
import { drawTable, type PdfTable } from '#gateway/platform/files/pdf-table';
import { stepsOf } from '#gateway/platform/proposals/watch';
import type { TimelineEntry } from '#gateway/platform/records/lifecycle';
import type { Tenant } from '../../../parties/tenants/index.js';
import { preparationOf, type ClientMoneyDay } from './day.js';

const dates = new Intl.DateTimeFormat('en-AU', {
  day: 'numeric',
  month: 'short',
  year: 'numeric',
  timeZone: 'UTC',
});
const showDay = (date: string) => dates.format(new Date(date));
const words = (header: string, share: number) => ({ header, share });
const figures = (...headers: string[]) => headers.map((header) => ({ header, share: 2, right: true }));

function summaryOf({ totals }: Sheet): PdfTable[] {
  const table = (title: string, headers: string[], pick: (total: Sheet['totals'][number]) => string[]) => ({
    title,
    columns: [words('Currency', 1.2), ...figures(...headers)],
    rows: totals.map((total) => [total.currencyCode, ...pick(total).map(groupDigits)]),
  });
  return [
    table(
      'Client money',
      ['Owed to clients', 'At the bank', 'In transit', 'Surplus or shortfall'],
      (total) => [total.owed, total.atBank, total.inTransit, total.surplus],
    ),
    table(
      'What is owed',
      ['In wallets', 'In suspense', 'Deposits in process', 'Owed to clients'],
      (total) => [total.wallets, total.suspense, total.inProcess, total.owed],
    ),
  ];
}

function accountsOf({ accounts, day }: Sheet): PdfTable[] {
  const nameOf = ({ name, currencyCode, statedTo, accountId }: Sheet['accounts'][number]) => {
    if (accountId === null) return name;
    const stated =
      statedTo === null ? ', no statement' : statedTo < day ? `, stated to ${showDay(statedTo)}` : '';
    return `${name}\n${currencyCode}${stated}`;
  };
  const agreement = {
    title: 'Bank accounts',
    columns: [
      words('Account', 3.6),
      ...figures('Ledger', 'Only at bank', 'Only in books', 'Unexplained', 'At the bank'),
    ],
    rows: accounts.map((account) => [
      nameOf(account),
      ...[account.ledger, account.onlyAtBank, account.onlyInBooks, account.unexplained, account.atBank].map(
        groupDigits,
      ),
    ]),
  };
  const items = accounts.map(({ name, items: listed, itemCount }) => ({
    title: `Reconciling items of ${isolated(name)}${itemCount > listed.length ? `: the largest ${listed.length} of ${itemCount}` : ''}`,
    columns: [words('Day', 1.6), words('Only', 1.6), words('Reference', 6), ...figures('Amount')],
    rows: listed.map((item) => [
      showDay(item.day),
      item.side === 'bank' ? 'At the bank' : 'In the books',
      item.reference,
      groupDigits(item.amount),
    ]),
  }));
  return [agreement, ...items];
}

const clientsOf = ({ totals, clients }: Sheet): PdfTable[] =>
  totals.map(({ currencyCode, wallets }) => ({
    title: `Owed to each client in ${currencyCode}`,
    columns: [words('Client', 7), words('Reference', 2.2), ...figures('Owed')],
    rows: clients
      .filter((client) => client.currencyCode === currencyCode)
      .map(({ name, referenceNo, owed }) => [name, referenceNo, groupDigits(owed)]),
    total: ['In wallets', '', groupDigits(wallets)],
  }));

const changesOf = ({ changes }: ClientMoneyDay): PdfTable => ({
  title: 'Changed since it was prepared',
  columns: [words('Figure', 6), words('Currency', 1.2), ...figures('As prepared', 'Now')],
  rows: changes.map(({ what, currencyCode, was, now }) => [
    what,
    currencyCode,
    groupDigits(was),
    groupDigits(now),
  ]),
});

export async function dayPdf(record: ClientMoneyDay, sheet: Sheet, tenant: Tenant): Promise<FileContent> {
  const { day, timeZone } = sheet;
  const moments = new Intl.DateTimeFormat('en-AU', {
    dateStyle: 'medium',
    timeStyle: 'short',
    hourCycle: 'h23',
    timeZone,
  });
  const who = (entry?: TimelineEntry<string>) =>
    entry && `${isolated(entry.by ?? '')}, ${moments.format(new Date(entry.at))}`;
  const facts = {
    'As at': `The end of ${showDay(day)} (24:00, ${timeZone}), by value date`,
    Reference: record.referenceNo,
    Prepared: who(preparationOf(record)),
    Signed: who(stepsOf(record, 'signed')[0]) ?? 'NOT SIGNED',
    "Signer's statement": record.status !== 'pendingApproval' && DECLARATION,
    Superseded: stepsOf(record, 'superseded')[0]?.note,
    'Differences and remedy': record.explanation,
  };
  const pdf = new BrandedPdf(tenant, 'Client money reconciliation', 'en-AU').facts(
    Object.entries(facts).flatMap(([label, value]) => (value ? [[label, value] as const] : [])),
  );
  for (const table of [changesOf(record), ...summaryOf(sheet), ...accountsOf(sheet), ...clientsOf(sheet)])
    if (table.rows.length > 0) await drawTable(pdf, table);
  pdf.paragraph(
    sheet.totals.length === 0
      ? 'No client money was owed or held.'
      : "A bank's balance is the ledger's, plus what is only at the bank, less what is only in the books, plus what is unexplained. In transit is what is only in the books, less credits that are only at the bank, with each debit counted once.",
  );
  return pdf.finish(`client-money-${day}.pdf`);
}
