import { describeMoney } from '#shared/money/money';
import { boughtIn, soldIn } from '#shared/pricing/deal';
import type { Text } from '#shared/text/language';
import type { CommandContext } from '#gateway/platform/commands/context';
import { usersById } from '../identity/index.js';
import { notify } from '../notifications/index.js';
import type { Conversion } from './conversion.js';

const TEXTS: Record<'settled' | 'overdue', Text> = {
  settled: ['{{reference}} has settled: you bought {{bought}}', '{{reference}} 已结算：您已买入 {{bought}}'],
  overdue: [
    '{{reference}} is overdue: we have not received {{sold}}',
    '{{reference}} 已逾期：我们尚未收到 {{sold}}',
  ],
};

export async function tellCreator(
  context: CommandContext,
  conversion: Conversion,
  news: keyof typeof TEXTS,
): Promise<void> {
  if (context.actor.id === conversion.createdById) return;
  await notify(context, await usersById(context, [conversion.createdById]), {
    text: TEXTS[news],
    values: {
      reference: conversion.referenceNo,
      sold: describeMoney(soldIn(conversion)),
      bought: describeMoney(boughtIn(conversion)),
    },
    link: { kind: 'conversion', id: conversion.id },
    byMail: news === 'overdue',
  });
}
