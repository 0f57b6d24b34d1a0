import { buffer } from 'node:stream/consumers';
import { groupDigits } from '#shared/money/money';
import { writeSheet } from '#shared/files/sheet/write';
import { stampOf, type SheetRow } from '#shared/files/sheet/sheet';
import { summaryRows, Totals } from '#shared/files/sheet/summary';
import { CONVERSION_LISTS } from '#shared/reports/statement';
import type { FileContent } from '#gateway/platform/files/file';
import type { Paper } from './paper.js';

function summaryOf({ t, period, language, tenant, ...paper }: Paper): SheetRow[] {
  const totals = new Totals();
  const add = (key: Parameters<typeof t>[0], currencyCode: string, amount: string | null) =>
    amount !== null && totals.add({ header: t(key), currencyCode, amount });
  for (const balance of paper.balances)
    for (const key of ['moneyIn', 'moneyOut'] as const) add(key, balance.currencyCode, balance[key]);
  for (const { list, total } of CONVERSION_LISTS)
    if (paper[list].length > 0) add(list, paper.valueCurrencyCode, paper[total]);
  if (paper.options.length > 0) add('options', paper.valueCurrencyCode, paper.optionsValue);
  for (const loan of paper.loans) add('loans', loan.currencyCode, `-${loan.totalOwed}`);
  const [title, exportedAt] = [
    `${t('statement')}: ${paper.companyName}`,
    stampOf(new Date(paper.issuedAt), tenant.timeZone),
  ];
  return summaryRows({ title, span: period, exportedAt, totals, language });
}

/** One table, so that accounting software can read it. Only movements have an amount, so that column sums truly. */
export async function statementCsv(paper: Paper, withSummary: boolean): Promise<FileContent> {
  const { t, period } = paper;
  const columns = [
    { header: t('date'), kind: 'date' },
    ...(['type', 'details', 'reference', 'currency'] as const).map(
      (key) => ({ header: t(key), kind: 'text' }) as const,
    ),
    ...(['amount', 'balance', 'marketValue', 'rate', 'closingRate'] as const).map(
      (key) => ({ header: t(key), kind: 'number' }) as const,
    ),
    { header: t('estimate'), kind: 'text' },
  ] as const;
  const balances = paper.balances.map(({ currencyCode, opening, closing, lines }): SheetRow[] => [
    [period.from, t('opening'), null, null, currencyCode, null, opening, null],
    ...lines.map((line) => [
      line.day,
      line.type,
      line.details.join(', '),
      line.referenceNo,
      currencyCode,
      line.amount,
      line.balance,
      null,
    ]),
    [period.to, t('closing'), null, null, currencyCode, null, closing, null],
  ]);
  const conversions = CONVERSION_LISTS.map(({ list, one }) =>
    paper[list].map((deal) => {
      const [sold, bought] = [
        `${groupDigits(deal.sellAmount)} ${deal.sellCurrencyCode}`,
        `${groupDigits(deal.buyAmount)} ${deal.buyCurrencyCode}`,
      ];
      const details = t('exchanged', { sold, bought, rate: deal.exchangeRate });
      return [
        deal.settlementDate,
        t(one),
        details,
        deal.referenceNo,
        paper.valueCurrencyCode,
        null,
        null,
        deal.marketValue,
        deal.exchangeRate,
        deal.closingRate,
        deal.isEstimate ? t('yes') : null,
      ];
    }),
  );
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
    option.strike,
    option.closingRate,
    option.isEstimate ? t('yes') : null,
  ]);
  const pages = [...balances, ...conversions, options, loans].map((rows) =>
    rows.map((row) => columns.map((_, index) => row[index] ?? null)),
  );
  const { chunks, ...file } = writeSheet(paper.name, 'csv', columns, pages, {
    summary: () => summaryOf(paper),
    inCsv: withSummary,
  });
  return { ...file, content: await buffer(chunks) };
}
