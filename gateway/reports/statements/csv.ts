import { buffer } from 'node:stream/consumers';
import { groupDigits } from '#shared/money/money';
import { writeSheet } from '#shared/files/sheet/write';
import type { SheetRow } from '#shared/files/sheet/sheet';
import type { FileContent } from '#gateway/platform/files/file';
import type { Paper } from './paper.js';

/** One table, so that accounting software can read it. Only movements have an amount, so that column sums truly. */
export async function statementCsv({ t, period, ...paper }: Paper): Promise<FileContent> {
  const columns = [
    { header: t('date'), kind: 'date' },
    ...(['type', 'details', 'reference', 'currency'] as const).map(
      (key) => ({ header: t(key), kind: 'text' }) as const,
    ),
    ...(['amount', 'balance', 'marketValue'] as const).map(
      (key) => ({ header: t(key), kind: 'number' }) as const,
    ),
  ] as const;
  const balances = paper.balances.map(({ currencyCode, opening, closing, lines }): SheetRow[] => [
    [period.from, t('opening'), null, null, currencyCode, null, opening, null],
    ...lines.map((line) => [
      line.day,
      line.type,
      line.details,
      line.referenceNo,
      currencyCode,
      line.amount,
      line.balance,
      null,
    ]),
    [period.to, t('closing'), null, null, currencyCode, null, closing, null],
  ]);
  const forwards = paper.forwards.map((deal) => {
    const [sold, bought] = [
      `${groupDigits(deal.sellAmount)} ${deal.sellCurrencyCode}`,
      `${groupDigits(deal.buyAmount)} ${deal.buyCurrencyCode}`,
    ];
    const details = t('exchanged', { sold, bought, rate: deal.exchangeRate });
    return [
      deal.settlementDate,
      t('forward'),
      details,
      deal.referenceNo,
      paper.valueCurrencyCode,
      null,
      null,
      deal.marketValue,
    ];
  });
  const loans = paper.loans.map((loan) => [
    loan.dueDate,
    t('loan'),
    null,
    loan.referenceNo,
    loan.currencyCode,
    null,
    null,
    `-${loan.totalOwed}`,
  ]);
  const options = paper.options.map((option) => [
    option.expiryDate,
    t('option'),
    option.details,
    option.referenceNo,
    paper.valueCurrencyCode,
    null,
    null,
    option.marketValue,
  ]);
  const { chunks, ...file } = writeSheet(paper.name, 'csv', columns, [...balances, forwards, options, loans]);
  return { ...file, content: await buffer(chunks) };
}
