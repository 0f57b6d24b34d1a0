import { refusals } from '#shared/contract/refusal';
import { stampOf } from '#shared/files/sheet/sheet';
import { describeMoney, money } from '#shared/money/money';
import { baseOf, counterOf } from '#shared/money/pair';
import { boughtIn, soldIn } from '#shared/money/deal';
import { say, type Text } from '#shared/text/language';
import type { User } from '#gateway/platform/actor';
import type { ReadContext } from '#gateway/platform/commands/context';
import { findRecord } from '#gateway/platform/feeds/selection';
import type { FileContent } from '#gateway/platform/files/file';
import { BrandedPdf } from '#gateway/platform/files/pdf';
import { tenantOf } from '../../parties/tenants/index.js';
import { executionFactsOf, utiOf } from '../derivative-terms/index.js';
import { marginIn, wasDealt } from './conversion.js';
import { conversionRows } from './queries.js';
import { executedAtOf } from './store.js';

const TEXTS = {
  title: ['Trade confirmation', '交易确认书'],
  parties: ['Parties', '交易方'],
  client: ['Client', '客户'],
  provider: ['Provider', '服务商'],
  bookedBy: ['Booked by', '经办人'],
  terms: ['Terms', '交易条款'],
  reference: ['Reference', '参考号'],
  uti: ['UTI', '唯一交易识别码（UTI）'],
  sells: ['Client sells', '客户卖出'],
  buys: ['Client buys', '客户买入'],
  rate: ['Exchange rate', '汇率'],
  bookedAt: ['Booked at', '成交时间'],
  tradeDate: ['Trade date', '交易日'],
  settlementDate: ['Settlement date', '结算日'],
  agreedDate: ['Date agreed', '约定结算日'],
  comment: ['Comment', '备注'],
  product: ['Product', '产品'],
  spot: ['Spot', '即期'],
  forward: ['Forward', '远期'],
  windowForward: ['Window forward', '择期远期'],
  startDate: ['Window opens', '择期开始日'],
  initialMargin: ['Initial margin held', '已冻结初始保证金'],
  replaces: ['Replaces', '替代原交易'],
  replacedBy: ['Replaced by', '已被替代为'],
  cancelled: ['Cancelled, at a cost of', '已取消，费用'],
  voided: ['This deal was booked in error, and is void.', '此交易系误订，现已作废。'],
  check: [
    'Please check these terms, and write to {{email}} at once if anything is wrong.',
    '请核对以上条款。如有不符，请立即联系 {{email}}。',
  ],
  simulated: [
    'This is a demonstration. The rate is simulated and no money has moved.',
    '本文件仅供演示。汇率为模拟数据，未发生真实资金往来。',
  ],
} satisfies Record<string, Text>;

/** The document is the client's, so it holds no cost or revenue whoever downloads it. */
export async function confirmationOf(context: ReadContext<User>, id: string): Promise<FileContent> {
  const conversion = await findRecord(context, conversionRows, id);
  const { referenceNo, pair, rate, comment, costMinor, settledOn, settlementDate, settlesWhenFunded } =
    conversion;
  if (!wasDealt(conversion)) throw refusals.wrongStatus({ reference: referenceNo });

  const tenant = await tenantOf(context);
  const text = (key: keyof typeof TEXTS) =>
    say(TEXTS[key], context.actor.language, { email: tenant.supportEmail });
  const optional = (key: keyof typeof TEXTS, value?: string | false | null) =>
    value ? [[text(key), value] as const] : [];
  // The trade date is the market's, and a statement goes by the tenant's clock.
  const booked = conversion.correctsId
    ? undefined
    : conversion.timeline.find(({ step }) => step === 'booked');
  const isDerivative = conversion.type !== 'spot';
  const dealt = {
    companyId: conversion.companyId,
    executedAt: await executedAtOf(context, conversion),
    isDerivative,
  };
  const pdf = new BrandedPdf(tenant, text('title'), context.actor.language)
    .heading(text('parties'))
    .facts([
      [text('client'), conversion.companyName],
      [text('provider'), tenant.name],
      [text('bookedBy'), conversion.byStaff ? tenant.name : conversion.createdBy],
    ])
    .heading(text('terms'))
    .facts([
      [text('reference'), referenceNo],
      ...optional('uti', isDerivative && (await utiOf(context, conversion))),
      [text('product'), text(conversion.type)],
      [text('sells'), describeMoney(soldIn(conversion))],
      [text('buys'), describeMoney(boughtIn(conversion))],
      [text('rate'), `1 ${baseOf(pair)} = ${rate} ${counterOf(pair)}`],
      ...optional('bookedAt', booked && stampOf(new Date(booked.at), tenant.timeZone)),
      [text('tradeDate'), conversion.tradeDate],
      ...optional('startDate', conversion.startDate),
      [text('settlementDate'), settledOn ?? settlementDate],
      ...optional(
        'agreedDate',
        settledOn && !settlesWhenFunded && settledOn !== settlementDate && settlementDate,
      ),
      ...optional('initialMargin', conversion.marginMinor > 0n && describeMoney(marginIn(conversion))),
      ...optional('replaces', conversion.parentConversion?.referenceNo),
      ...optional('replacedBy', conversion.childConversions.map((child) => child.referenceNo).join(', ')),
      ...optional(
        'cancelled',
        conversion.status === 'cancelled' && describeMoney(money(conversion.marginCurrency, costMinor ?? 0n)),
      ),
      ...(await executionFactsOf(context, dealt, context.actor.language)),
      ...optional('comment', comment),
    ])
    .paragraph(text(conversion.status === 'voided' ? 'voided' : 'check'));
  if (tenant.simulated) pdf.paragraph(text('simulated'));
  return pdf.finish(`${referenceNo}.pdf`);
}
