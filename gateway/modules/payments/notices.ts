import { describeMoney } from '#shared/money/money';
import type { Text } from '#shared/text/language';
import type { CommandContext } from '#gateway/platform/commands/context';
import { usersById, usersWith } from '../identity/index.js';
import { notify } from '../notifications/index.js';
import type { Payment } from './payment.js';

const TO_CREATOR = {
  completed: [
    '{{amount}} has been paid to {{payee}} ({{reference}})',
    '已向 {{payee}} 支付 {{amount}}（{{reference}}）',
  ],
  failed: [
    'The bank could not process {{reference}} to {{payee}}. The money is back in your wallet',
    '银行未能处理向 {{payee}} 的付款 {{reference}}，款项已退回您的钱包',
  ],
  returned: [
    '{{reference}} to {{payee}} was returned to your wallet',
    '向 {{payee}} 的付款 {{reference}} 已被退回至您的钱包',
  ],
  cancelled: ['{{reference}} to {{payee}} was cancelled', '向 {{payee}} 的付款 {{reference}} 已取消'],
  cancelDeclined: [
    '{{reference}} to {{payee}} can no longer be cancelled',
    '向 {{payee}} 的付款 {{reference}} 已无法取消',
  ],
} satisfies Record<string, Text>;

function about(payment: Payment) {
  const values = {
    reference: payment.referenceNo,
    payee: payment.payee.name,
    amount: describeMoney(payment),
  };
  return { values, link: { kind: 'payment', id: payment.id } as const };
}

export async function tellCreator(
  context: CommandContext,
  payment: Payment,
  news: keyof typeof TO_CREATOR,
): Promise<void> {
  await notify(context, await usersById(context, [payment.createdById]), {
    ...about(payment),
    text: TO_CREATOR[news],
    byMail: true,
  });
}

export async function tellStaffOfCancelRequest(context: CommandContext, payment: Payment): Promise<void> {
  const staff = await usersWith(context, 'BUSINESS-CENTRE.PAYMENT:update', null);
  await notify(context, staff, {
    ...about(payment),
    text: 'The client asks to cancel {{reference}} ({{amount}})',
    urgent: true,
  });
}
