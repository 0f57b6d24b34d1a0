import { describeMoney } from '#shared/money/money';
import { fixedIn } from '#shared/pricing/deal';
import type { Text } from '#shared/text/language';
import type { CommandContext } from '#gateway/platform/commands/context';
import { usersById, usersWith } from '../identity/index.js';
import { notify } from '../notifications/index.js';
import type { Order } from './order.js';

const TO_DESK = {
  triggered: '{{reference}} has triggered: {{amount}} at {{pair}} {{rate}}',
  cancelRequested: 'The client asks to cancel {{reference}}, which has triggered',
};

const TO_CREATOR = {
  filled: ['Your order {{reference}} was filled at {{rate}}', '您的订单 {{reference}} 已按 {{rate}} 成交'],
  cancelled: ['Your order {{reference}} was cancelled', '您的订单 {{reference}} 已取消'],
  cancelDeclined: [
    'Your order {{reference}} can no longer be cancelled',
    '您的订单 {{reference}} 已无法取消',
  ],
} satisfies Record<string, Text>;

function about(order: Order) {
  const values = {
    reference: order.referenceNo,
    pair: order.pair,
    rate: order.rate,
    amount: describeMoney(fixedIn(order)),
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

export async function tellCreator(
  context: CommandContext,
  order: Order,
  news: keyof typeof TO_CREATOR,
): Promise<void> {
  await notify(context, await usersById(context, [order.createdById]), {
    ...about(order),
    text: TO_CREATOR[news],
    byMail: news === 'filled',
  });
}
