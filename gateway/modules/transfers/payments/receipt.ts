import { maskAccountNumber } from '#shared/modules/transfers/beneficiaries/masking';
import { dateIn } from '#shared/calendar/zone';
import { refusals } from '#shared/contract/refusal';
import { describeMoney, money } from '#shared/money/money';
import type { PaymentStep } from '#shared/modules/transfers/payments/contract';
import { say, type Text } from '#shared/text/language';
import type { User } from '#gateway/platform/actor';
import type { ReadContext } from '#gateway/platform/commands/context';
import type { FileContent } from '#gateway/platform/files/file';
import { BrandedPdf } from '#gateway/platform/files/pdf';
import { isolated } from '#gateway/platform/files/pdf-runs';
import { getCompany } from '../../parties/clients/index.js';
import { tenantOf } from '../../parties/tenants/index.js';
import { totalOf, type Payment } from './payment.js';
import { payments } from './store.js';

const TEXTS = {
  title: ['Payment receipt', '付款回单'],
  payment: ['Payment', '付款信息'],
  referenceNo: ['Our reference', '参考号'],
  status: ['Status', '状态'],
  sentToBank: ['Sent to the bank', '已发往银行'],
  completed: ['Paid', '已付款'],
  returned: ['Returned', '已退回'],
  amount: ['Amount', '金额'],
  fee: ['Fee', '手续费'],
  total: ['Total', '合计'],
  charges: ["Other banks' charges", '其他银行的费用'],
  SHA: ['Borne by the beneficiary (SHA)', '由收款人承担（SHA）'],
  OUR: ['Borne by the payer (OUR)', '由付款人承担（OUR）'],
  reference: ['Reference', '附言'],
  invoice: ['Invoice number', '发票号'],
  uetr: ['Tracking number (UETR)', '追踪号（UETR）'],
  parties: ['Parties', '交易方'],
  client: ['Paid by', '付款人'],
  customer: ['On behalf of', '代付客户'],
  beneficiary: ['Beneficiary', '收款人'],
  bank: ['Bank', '收款银行'],
  account: ['Account', '账号'],
  help: [
    'For any question, write to {{email}} and quote our reference.',
    '如有疑问，请联系 {{email}} 并提供参考号。',
  ],
  simulated: ['This is a demonstration. No money has moved.', '本文件仅供演示，未发生真实资金往来。'],
} satisfies Record<string, Text>;

const ON_RECEIPT = ['sentToBank', 'completed', 'returned'] as const;

export const hasReceipt = ({ status }: Payment) => ON_RECEIPT.some((each) => each === status);

export async function receiptOf(context: ReadContext<User>, id: string): Promise<FileContent> {
  const payment = await payments.get(context, id);
  const { referenceNo, payee, currency, timeline, returnedMinor } = payment;
  const status = ON_RECEIPT.find((each) => each === payment.status);
  if (!status) throw refusals.wrongStatus({ reference: referenceNo });

  const tenant = await tenantOf(context);
  const text = (key: keyof typeof TEXTS) =>
    say(TEXTS[key], context.actor.language, { email: tenant.supportEmail });
  const rows = (facts: Partial<Record<keyof typeof TEXTS, string | false | null>>) =>
    Object.entries(facts).flatMap(([key, value]) =>
      value ? [[text(key as keyof typeof TEXTS), value] as const] : [],
    );
  const dayOf = (step: PaymentStep) =>
    dateIn(tenant.timeZone, new Date(timeline.findLast((entry) => entry.step === step)?.at ?? 0));

  return new BrandedPdf(tenant, text('title'), context.actor.language)
    .heading(text('payment'))
    .facts(
      rows({
        referenceNo,
        status: text(status),
        amount: describeMoney(payment),
        fee: describeMoney(money(currency, payment.feeMinor)),
        total: describeMoney(totalOf(payment)),
        sentToBank: dayOf('sentToBank'),
        completed: status !== 'sentToBank' && dayOf('completed'),
        returned:
          returnedMinor !== null && `${describeMoney(money(currency, returnedMinor))}, ${dayOf('returned')}`,
        charges: text(payment.chargeType),
        reference: payment.reference,
        invoice: payment.invoiceNumber,
        uetr: payment.uetr,
      }),
    )
    .heading(text('parties'))
    .facts(
      rows({
        client: (await getCompany(context, payment.companyId)).name,
        customer: payment.customerId !== null && payment.payer.name,
        beneficiary: [payee.name, payee.address, payee.city].filter(Boolean).join('\n'),
        bank: [isolated(payee.bankName ?? ''), payee.bankCode].filter(Boolean).join(' '),
        account: maskAccountNumber(payee.accountNumber),
      }),
    )
    .paragraph(text(tenant.simulated ? 'simulated' : 'help'))
    .finish(`${referenceNo}.pdf`);
}
