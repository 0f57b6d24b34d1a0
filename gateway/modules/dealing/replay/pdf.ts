import { DateTime } from 'luxon';
import type { ReplayEvent } from '#shared/modules/dealing/replay/contract';
import { frameAt, gapsIn, stepMsOf } from '#shared/modules/dealing/replay/frames';
import { houseFactsOf, personOf, resolutionOf, termsOf, titleOf } from '#shared/modules/dealing/replay/words';
import { CURVE_TENORS } from '#shared/modules/market/pricing/forward';
import { baseOf, counterOf, rateDecimals } from '#shared/money/pair';
import { say, type Text } from '#shared/text/language';
import type { FileContent } from '#gateway/platform/files/file';
import { BrandedPdf } from '#gateway/platform/files/pdf';
import { drawTable, type PdfTable } from '#gateway/platform/files/pdf-table';
import type { Tenant } from '../../parties/tenants/index.js';
import type { Copy } from './copies.js';
import { drawChart } from './pdf-chart.js';

const TEXTS = {
  client: ['Price record', '价格记录'],
  ombudsman: ['Price record: not for the client', '价格记录（不得提供给客户）'],
  company: ['Client', '客户'],
  reference: ['Reference', '参考号'],
  pair: ['Currency pair', '货币对'],
  period: ['Period', '时段'],
  made: ['Prepared', '生成时间'],
  market: ['The market', '市场行情'],
  bid: ['Bid', '买入价'],
  ask: ['Ask', '卖出价'],
  mid: ['Mid-market rate', '市场中间价'],
  orderRate: ["The order's rate, {{level}}", '订单汇率 {{level}}'],
  trigger: ["The order's trigger, {{level}}", '订单触发价 {{level}}'],
  gap: ['No price', '无价格'],
  gaps: [
    'No price that could be dealt on is recorded for {{times}}.',
    '以下时段没有可成交价格的记录：{{times}}。',
  ],
  marks: ['The numbers on the chart are those of the events below.', '图中编号对应下列事件。'],
  aboutMid: [
    'The mid-market rate is for spot, and is not one at which anyone could deal. Your rate differs from it, so the mid reaching an order’s rate does not by itself fill the order.',
    '市场中间价为即期价格，并非可成交价格。您的汇率与中间价不同，因此中间价达到订单汇率并不代表订单成交。',
  ],
  events: ['What happened', '事件'],
  number: ['No.', '编号'],
  time: ['Time', '时间'],
  event: ['Event', '事件'],
  details: ['Details', '详情'],
  who: ['Shown to, or by', '查看人或经办人'],
  cutShort: ['More happened in this period than is listed.', '该时段的事件未全部列出。'],
  around: ['The market at that moment', '当时的行情'],
  simulated: ['This is a demonstration. The rates are simulated.', '本文件仅供演示。汇率为模拟数据。'],
} satisfies Record<string, Text>;

const [FRAMES_EACH_SIDE, GAPS_NAMED] = [5, 12];

/** A copy's words and times, in its language and the tenant's zone. */
function wordingOf({ timeZone }: Tenant, { language }: Copy) {
  const shown = (format: string) => (at: string | number) =>
    DateTime.fromJSDate(new Date(at), { zone: timeZone }).toFormat(format);
  return {
    language,
    text: (key: keyof typeof TEXTS, values = {}) => say(TEXTS[key], language, values),
    time: shown('HH:mm:ss'),
    moment: shown('yyyy-MM-dd HH:mm:ss'),
    offset: shown("'UTC'ZZ"),
  };
}

type Wording = ReturnType<typeof wordingOf>;

function eventTable(tenant: Tenant, { events }: Copy, wording: Wording): PdfTable {
  const { text, moment, language } = wording;
  const who = (event: ReplayEvent) =>
    event.byKind === 'staff' && event.by === null ? tenant.name : personOf(event, language);
  const shares = { number: 6, time: 13, event: 18, details: 53, who: 18 } as const;
  return {
    title: text('events'),
    columns: (['number', 'time', 'event', 'details', 'who'] as const).map((key) => ({
      header: text(key),
      share: shares[key],
    })),
    rows: events.map((event, index) => [
      String(index + 1),
      moment(event.at),
      [titleOf(event, language), event.referenceNo ?? ''].join('\n').trim(),
      [...termsOf(event, wording), ...houseFactsOf(event, wording)].join('\n'),
      who(event),
    ]),
  };
}

function momentTable(copy: Copy, { text, time }: Wording): PdfTable {
  const index = frameAt(copy, copy.at) ?? 0;
  const frames = copy.frames.slice(Math.max(0, index - FRAMES_EACH_SIDE), index + FRAMES_EACH_SIDE + 1);
  const sides = copy.seconds.length > 0 ? ['Bid', 'Ask', 'Highest bid', 'Lowest ask'] : [];
  return {
    title: text('around'),
    columns: [text('time'), text('mid'), ...sides].map((header, place) => ({
      header,
      share: 1,
      right: place > 0,
    })),
    rows: frames.map(({ atMs, mid }) => {
      const second = copy.seconds.find((each) => each.atMs === atMs);
      const rates = second ? [second.bid, second.ask, second.highestBid, second.lowestAsk] : [];
      return [time(atMs), mid?.toFixed(rateDecimals(copy.currencyPair)) ?? text('gap'), ...rates];
    }),
  };
}

function curveTable({ curves }: Copy, { moment }: Wording): PdfTable {
  return {
    title: 'Interest rate curves, in % a year',
    columns: [
      { header: 'Curve', share: 2 },
      { header: 'In force from', share: 3 },
      ...CURVE_TENORS.map((header) => ({ header, share: 1, right: true })),
    ],
    rows: curves.map(({ currencyCode, version, since, percents }) => [
      `${currencyCode} no. ${version}`,
      moment(since),
      ...CURVE_TENORS.map((tenor) => percents[tenor]),
    ]),
  };
}

function notesOf(copy: Copy, { text, time, language }: Wording): string {
  const { frames, resolution, reader } = copy;
  if (resolution === 'none') return resolutionOf(copy, language);
  const timeOf = (index: number) => time((frames[0]?.atMs ?? 0) + index * stepMsOf(copy));
  const gaps = gapsIn(frames).map(([first, last]) => `${timeOf(first)}–${timeOf(last + 1)}`);
  const times = [...gaps.slice(0, GAPS_NAMED), ...(gaps.length > GAPS_NAMED ? ['…'] : [])].join(', ');
  return [
    resolutionOf(copy, language),
    text('marks'),
    gaps.length > 0 && text('gaps', { times }),
    reader === 'client' && text('aboutMid'),
  ]
    .filter(Boolean)
    .join(' ');
}

export async function replayPdf(tenant: Tenant, copy: Copy, now: Date): Promise<FileContent> {
  const wording = wordingOf(tenant, copy);
  const { text, time, moment, offset } = wording;
  const { reader, referenceNo, currencyPair: pair, level } = copy;
  const pdf = new BrandedPdf(tenant, text(reader), copy.language)
    .facts([
      [text('company'), copy.companyName],
      ...(referenceNo ? [[text('reference'), referenceNo] as const] : []),
      [text('pair'), `${baseOf(pair)}/${counterOf(pair)}`],
      [text('period'), `${moment(copy.from)} – ${moment(copy.to)} (${offset(copy.at)})`],
      [text('made'), moment(now.getTime())],
    ])
    .heading(text('market'));
  drawChart(pdf, copy, {
    time,
    bid: text('bid'),
    ask: text('ask'),
    mid: text('mid'),
    gap: text('gap'),
    level: text(reader === 'client' ? 'orderRate' : 'trigger', { level }),
  });
  pdf.paragraph(notesOf(copy, wording));

  await drawTable(pdf, eventTable(tenant, copy, wording));
  if (copy.isCutShort) pdf.paragraph(text('cutShort'));
  if (copy.resolution !== 'none') await drawTable(pdf, momentTable(copy, wording));
  if (copy.curves.length > 0) await drawTable(pdf, curveTable(copy, wording));
  if (tenant.simulated) pdf.paragraph(text('simulated'));
  return pdf.finish(`${referenceNo ?? 'Quote'} ${reader}.pdf`);
}
