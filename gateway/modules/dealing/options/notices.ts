import type { Text } from '#shared/text/language';
import type { CommandContext } from '#gateway/platform/commands/context';
import { usersWith } from '../../parties/identity/index.js';
import { notify } from '../../parties/notifications/index.js';
import type { Option } from './option.js';
import { lastToTake, type Quotation } from './quotation.js';

const CLIENT_NEWS = {
  booked: ['We booked the option structure {{reference}} for you', '我们已为您预订期权结构 {{reference}}'],
  knockedIn: [
    'Your option {{reference}} has knocked in: its obligation now stands',
    '您的期权 {{reference}} 已敲入：相应义务现已生效',
  ],
  knockedOut: [
    'Your option {{reference}} has knocked out: it no longer protects you',
    '您的期权 {{reference}} 已敲出：不再提供保护',
  ],
  lapsed: [
    'Your option {{reference}} has lapsed, and nothing was dealt',
    '您的期权 {{reference}} 已到期失效，未发生交易',
  ],
  closedOut: ['We have closed out your option {{reference}}', '我们已将您的期权 {{reference}} 平仓'],
  voided: [
    'We have voided the option structure {{reference}}, and returned any premium',
    '我们已作废期权结构 {{reference}}，并退回期权费（如有）',
  ],
} as const satisfies Record<string, Text>;

export async function tellClient(
  context: CommandContext,
  option: Option,
  news: keyof typeof CLIENT_NEWS,
  reference = option.referenceNo,
): Promise<void> {
  await notify(context, await usersWith(context, 'RISK.CONVERSION:update', option.companyId), {
    text: CLIENT_NEWS[news],
    values: { reference },
    link: { kind: 'option', id: option.id },
    byMail: true,
  });
}

export async function tellDealers(
  context: CommandContext,
  { id, referenceNo: reference }: Option,
  text: string,
): Promise<void> {
  await notify(context, await usersWith(context, 'BUSINESS-CENTRE.OPTION:update', null), {
    text,
    values: { reference },
    link: { kind: 'option', id },
    urgent: true,
  });
}

export async function tellOfQuotation(
  context: CommandContext,
  quotation: Quotation,
  to: 'treasury' | 'requester',
  text: string,
): Promise<void> {
  const users =
    to === 'treasury'
      ? await usersWith(context, 'BUSINESS-CENTRE.OPTION-QUOTATION:update', null)
      : (await usersWith(context, 'CLIENT-SERVICE.OPTION-QUOTATION:read', null)).filter(
          ({ id }) => id === lastToTake(quotation, 'requested'),
        );
  await notify(context, users, {
    text,
    values: { reference: quotation.referenceNo, client: quotation.clientName },
    link: { kind: 'optionQuotation', id: quotation.id },
    urgent: true,
  });
}
