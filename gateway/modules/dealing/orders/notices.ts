import { describeMoney } from '#shared/money/money';
import { fixedIn } from '#shared/money/deal';
import type { Text } from '#shared/text/language';
import type { CommandContext } from '#gateway/platform/commands/context';
import { usersById, usersWith } from '../../parties/identity/index.js';
import { notify } from '../../parties/notifications/index.js';
import type { Order } from './order.js';

const TO_DESK = {
  triggered: '{{reference}} has triggered: {{amount}} at {{pair}} {{rate}}',
  cancelRequested: 'The client asks to cancel {{reference}}',
  amendRequested: 'The client asks to amend {{reference}}',
  withdraw: '{{reference}} has ended or changed. Withdraw it from {{provider}}',
};

const TO_OWNERS = {
  opened: [
    'We placed order {{reference}} for you: {{amount}} at {{rate}}',
    '我们已为您下单 {{reference}}：{{amount}}，汇率 {{rate}}',
  ],
  filled: ['Your order {{reference}} was filled at {{rate}}', '您的订单 {{reference}} 已按 {{rate}} 成交'],
  amended: [
    'Your order {{reference}} is now {{amount}} at {{rate}}',
    '您的订单 {{reference}} 已改为 {{amount}}，汇率 {{rate}}',
  ],
  cancelled: ['Your order {{reference}} was cancelled', '您的订单 {{reference}} 已取消'],
  expired: [
    'Your order {{reference}} expired before the market reached {{rate}}',
    '您的订单 {{reference}} 已过期，市场未达到 {{rate}}',
  ],
  cancelDeclined: [
    'Your order {{reference}} can no longer be cancelled',
    '您的订单 {{reference}} 已无法取消',
  ],
  amendDeclined: ['Your order {{reference}} could not be amended', '您的订单 {{reference}} 无法修改'],
} satisfies Record<string, Text>;

function about(order: Order) {
  const { referenceNo: reference, pair, rate } = order;
  const values = {
    reference,
    pair,
    rate,
    amount: describeMoney(fixedIn(order)),
    provider: order.provider ?? '',
  };
  return { values, link: { kind: 'order', id: order.id } as const };
}

export async function tellDesk(
  context: CommandContext,
  order: Order,
  news: keyof typeof TO_DESK,
): Promise<void> {
  await notify(context, await usersWith(context, 'BUSINESS-CENTRE.ORDER:update', null), {
    ...about(order),
    text: TO_DESK[news],
    urgent: true,
  });
}

/** Whoever left the order and, when staff left it for the client to see, the company's Admins. */
export async function tellOwners(
  context: CommandContext,
  order: Order,
  news: keyof typeof TO_OWNERS,
): Promise<void> {
  const isOnBehalf = order.timeline[0]?.byKind === 'staff' && !order.invisible;
  const admins = isOnBehalf ? await usersWith(context, 'RISK.ORDER:read', order.companyId) : [];
  await notify(context, [...(await usersById(context, [order.createdById], order.companyId)), ...admins], {
    ...about(order),
    text: TO_OWNERS[news],
    byMail: ['opened', 'filled', 'expired'].includes(news),
  });
}
