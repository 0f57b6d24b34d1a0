import { Totals } from '#shared/files/sheet/summary';
import { groupDigits } from '#shared/money/money';
import { CONVERSION_LISTS } from '#shared/reports/statement';
import type { FileContent } from '#gateway/platform/files/file';
import { BrandedPdf } from '#gateway/platform/files/pdf';
import { isolated } from '#gateway/platform/files/pdf-runs';
import { drawTable } from '#gateway/platform/files/pdf-table';
import type { Paper } from './paper.js';

const shown = (amount: string, currency: string) => `${groupDigits(amount)} ${currency}`;

function owedOn(loans: Paper['loans']): string {
  const totals = new Totals();
  for (const { currencyCode, totalOwed: amount } of loans) totals.add({ header: '', currencyCode, amount });
  return totals.all.map(({ amount, currencyCode }) => shown(amount, currencyCode)).join('\n');
}

export async function statementPdf({ t, period, tenant, language, ...paper }: Paper): Promise<FileContent> {
  const dates = new Intl.DateTimeFormat(language, {
    day: 'numeric',
    month: 'short',
    year: 'numeric',
    timeZone: 'UTC',
  });
  const day = (date: string) => dates.format(new Date(date));
  const issued = new Intl.DateTimeFormat(language, {
    dateStyle: 'medium',
    timeStyle: 'short',
    hourCycle: 'h23',
    timeZone: tenant.timeZone,
  });
  const words = (key: Parameters<typeof t>[0], share: number) => ({ header: t(key), share });
  const figures = (key: Parameters<typeof t>[0], share: number) => ({ ...words(key, share), right: true });

  const pdf = new BrandedPdf(tenant, t('statement'), language).facts([
    [t('client'), paper.companyName],
    [t('clientReference'), paper.referenceNo],
    [t('period'), t('periodFromTo', { from: day(period.from), to: day(period.to) })],
    [t('issued'), issued.format(new Date(paper.issuedAt))],
  ]);

  if (paper.balances.length === 0) pdf.paragraph(t('nothing'));
  else
    await drawTable(pdf, {
      title: t('summary'),
      columns: [
        words('currency', 1),
        ...(['opening', 'moneyIn', 'moneyOut', 'closing'] as const).map((key) => figures(key, 2)),
      ],
      rows: paper.balances.map((each) => [
        each.currencyCode,
        ...[each.opening, each.moneyIn, each.moneyOut, each.closing].map(groupDigits),
      ]),
    });
  pdf.paragraph(t('balanceNote', { zone: tenant.timeZone }));

  for (const { currencyCode, opening, closing, lines } of paper.balances.filter(
    (each) => each.lines.length > 0,
  )) {
    await drawTable(pdf, {
      title: t('transactionsIn', { currency: currencyCode }),
      columns: [
        words('date', 17),
        words('details', 35),
        words('reference', 15),
        figures('amount', 17),
        figures('balance', 17),
      ],
      rows: [
        [day(period.from), t('opening'), '', '', groupDigits(opening)],
        ...lines.map((line) => [
          day(line.day),
          [line.type, line.details.map(isolated).join(', ')].filter(Boolean).join('\n'),
          line.referenceNo,
          groupDigits(line.amount),
          groupDigits(line.balance),
        ]),
      ],
      total: [day(period.to), t('closing'), '', '', groupDigits(closing)],
    });
  }

  const titleOf = (what: 'loans' | 'options' | 'forwards' | 'spots') =>
    t(paper.hasEnded ? 'atEndOf' : 'atIssue', { what: t(what), day: day(paper.asAt) });
  const valueOf = (amount: string | null) =>
    amount === null ? t('noPrice') : shown(amount, paper.valueCurrencyCode);
  const closingOf = ({ closingRate, isEstimate }: Paper['forwards' | 'options'][number]) =>
    closingRate === null ? '' : `${closingRate}${isEstimate ? '*' : ''}`;

  if (paper.loans.length > 0)
    await drawTable(pdf, {
      title: titleOf('loans'),
      columns: [words('reference', 1), words('due', 1), figures('owed', 1)],
      rows: paper.loans.map((loan) => [
        loan.referenceNo,
        day(loan.dueDate),
        shown(loan.totalOwed, loan.currencyCode),
      ]),
      total: [t('total'), '', owedOn(paper.loans)],
    });

  if (paper.options.length > 0) {
    await drawTable(pdf, {
      title: titleOf('options'),
      columns: [
        words('reference', 17),
        words('expires', 16),
        words('details', 38),
        figures('closingRate', 12),
        figures('marketValue', 17),
      ],
      rows: paper.options.map((option) => [
        option.referenceNo,
        day(option.expiryDate),
        option.details,
        closingOf(option),
        valueOf(option.marketValue),
      ]),
      total: [t('total'), '', '', '', valueOf(paper.optionsValue)],
    });
    pdf.paragraph(t('optionNote'));
  }

  const lists = CONVERSION_LISTS.filter(({ list }) => paper[list].length > 0);
  for (const { list, total } of lists)
    await drawTable(pdf, {
      title: titleOf(list),
      columns: [
        words('reference', 15),
        words('settles', 16),
        figures('sells', 17),
        figures('buys', 17),
        figures('rate', 9),
        figures('closingRate', 12),
        figures('gainOrLoss', 16),
      ],
      rows: paper[list].map((deal) => [
        deal.referenceNo,
        day(deal.settlementDate),
        shown(deal.sellAmount, deal.sellCurrencyCode),
        shown(deal.buyAmount, deal.buyCurrencyCode),
        deal.exchangeRate,
        closingOf(deal),
        valueOf(deal.marketValue),
      ]),
      total: [t('total'), '', '', '', '', '', valueOf(paper[total])],
    });
  if (lists.length > 0) pdf.paragraph(t('valueNote'));
  if ([...paper.options, ...paper.forwards, ...paper.spots].some(({ isEstimate }) => isEstimate))
    pdf.paragraph(t('estimateNote'));
  return pdf.finish(`${paper.name}.pdf`);
}
