import { LOAN_PARTS } from '#shared/modules/money/credit/contract';
import { LOAN_TEXT } from '#shared/modules/money/credit/text';
import { amountOf, describeMoney, groupDigits, money } from '#shared/money/money';
import { say } from '#shared/text/language';
import type { User } from '#gateway/platform/actor';
import type { ReadContext } from '#gateway/platform/commands/context';
import { findRecord } from '#gateway/platform/feeds/selection';
import type { FileContent } from '#gateway/platform/files/file';
import { BrandedPdf } from '#gateway/platform/files/pdf';
import { drawTable } from '#gateway/platform/files/pdf-table';
import { tenantOf } from '../../parties/tenants/index.js';
import { totalOf, totalOwedOn } from './loan.js';
import { loanRows, presentParts } from './queries.js';
import { loans } from './store.js';

export async function statementOf(context: ReadContext, id: string) {
  const { currency } = await loans.get(context, id);
  const entries = await context.tx
    .selectFrom('loanEntries')
    .selectAll()
    .where('loanId', '=', id)
    .orderBy('seq')
    .execute();
  let balanceMinor = 0n;
  return entries.map((entry) => {
    balanceMinor += totalOf(entry);
    return {
      day: entry.day,
      kind: entry.kind,
      ...presentParts(currency, entry),
      balance: amountOf(money(currency, balanceMinor)),
    };
  });
}

export async function statementPdf(context: ReadContext<User>, id: string): Promise<FileContent> {
  const loan = await findRecord(context, loanRows, id);
  const t = (key: keyof typeof LOAN_TEXT, percent = '') =>
    say(LOAN_TEXT[key], context.actor.language, { percent });
  const describe = (minor: bigint) => describeMoney(money(loan.currency, minor));
  const pdf = new BrandedPdf(await tenantOf(context), t('statement'), context.actor.language).facts([
    [t('client'), loan.companyName],
    [t('reference'), loan.referenceNo],
    [t('conversion'), loan.conversionReferenceNo],
    [t('principal'), describe(loan.drawnMinor + loan.marginMinor)],
    [t('margin'), describe(loan.marginMinor)],
    [t('interestRate'), t('aYear', loan.interestPercent)],
    [t('penaltyRate'), t('aYear', loan.penaltyPercent)],
    [t('startDate'), loan.startDate],
    [t('dueDate'), loan.dueDate],
    [t('owed'), describe(totalOwedOn(loan))],
  ]);
  await drawTable(pdf, {
    title: `${t('statement')} (${loan.currency})`,
    columns: [
      { header: t('date'), share: 4 },
      { header: t('type'), share: 7 },
      ...[...LOAN_PARTS, 'balance' as const].map((key) => ({ header: t(key), share: 4, right: true })),
    ],
    rows: (await statementOf(context, id)).map((line) => [
      line.day,
      t(`entry.${line.kind}`),
      ...LOAN_PARTS.map((part) => (/[1-9]/.test(line[part]) ? groupDigits(line[part]) : '')),
      groupDigits(line.balance),
    ]),
  });
  return pdf.paragraph(t('method')).finish(`${loan.referenceNo}.pdf`);
}
