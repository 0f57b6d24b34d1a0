import { refusals } from '#shared/contract/refusal';
import { describeMoney, parseMoney } from '#shared/money/money';
import { baseOf, counterOf, rateDecimals } from '#shared/money/pair';
import { isCrossed } from '#shared/modules/dealing/options/formulas';
import {
  legExercisedAt,
  legsOf,
  obligedIn,
  pairIn,
  protectedIn,
  type Struck,
} from '#shared/modules/dealing/options/structure';
import { PRODUCT_NAMES, PRODUCT_NOTES } from '#shared/modules/dealing/options/text';
import { rangeOf } from '#shared/modules/dealing/options/valuation';
import { boughtIn, soldIn } from '#shared/money/deal';
import { say, type Language, type Text, type TextValues } from '#shared/text/language';
import type { ReadContext } from '#gateway/platform/commands/context';
import type { FileContent } from '#gateway/platform/files/file';
import { BrandedPdf } from '#gateway/platform/files/pdf';
import { drawTable } from '#gateway/platform/files/pdf-table';
import { tenantOf } from '../../parties/tenants/index.js';
import { executionFactsOf, utiOf } from '../derivative-terms/index.js';
import { dealOfLeg } from './option.js';
import { optionsOf, quotations } from './store.js';

const TEXTS = {
  indicative: ['Indicative termsheet', '参考条款书'],
  final: ['Final termsheet', '最终条款书'],
  voided: ['Termsheet: void', '条款书：已作废'],
  client: ['Client', '客户'],
  reference: ['Reference', '编号'],
  product: ['Product', '产品'],
  direction: ['Direction', '方向'],
  sellsFor: ['You sell {{sell}} and buy {{buy}}', '您卖出 {{sell}}，买入 {{buy}}'],
  protection: ['Protected, each expiry', '每期保护金额'],
  obligation: ['Obligation, each expiry', '每期义务金额'],
  strike: ['Strike', '执行价'],
  bestRate: ['Best rate', '最优汇率'],
  barrier: ['Barrier', '障碍价'],
  up: ['At or above {{rate}}', '达到或高于 {{rate}}'],
  down: ['At or below {{rate}}', '达到或低于 {{rate}}'],
  window: ['Barrier is watched', '障碍观察期'],
  wholeTerm: ['From the deal to each expiry', '自成交起至各到期日'],
  lastMonth: ['In the 30 days before each expiry', '各到期日前 30 天内'],
  lastWeek: ['In the 7 days before each expiry', '各到期日前 7 天内'],
  premium: ['Premium, in all', '期权费合计'],
  spot: ['Market rate when priced', '定价时市场汇率'],
  validUntil: ['Valid until', '有效期至'],
  dealt: ['Dealt', '成交时间'],
  expiries: ['Expiries', '到期安排'],
  number: ['No.', '期数'],
  expiry: ['Expires at 15:00 in Tokyo', '到期日（东京时间 15:00）'],
  delivery: ['Settles', '交割日'],
  identifiers: ['Unique transaction identifiers (UTIs)', '唯一交易识别码（UTI）'],
  protectionLeg: ['Protection', '保护部分'],
  obligationLeg: ['Obligation', '义务部分'],
  leg: ['Leg', '组成部分'],
  outcomes: ['What happens at each expiry', '每个到期日的结果'],
  rate: ['Market rate', '市场汇率'],
  result: ['Result', '结果'],
  sells: ['You sell', '卖出'],
  buys: ['You buy', '买入'],
  protectionAt: ['Protected at {{rate}}', '按 {{rate}} 获得保护'],
  obligationAt: ['You must deal at {{rate}}', '须按 {{rate}} 交易'],
  nothing: ['Nothing is dealt', '不发生交易'],
  touched: ['Barrier touched. ', '已触及障碍价。'],
  untouched: ['Not touched. ', '未触及障碍价。'],
  risk: [
    'An obligation can make you deal at a rate worse than the market, and for more than the protected amount if it is leveraged. It takes initial margin, and we may call for more. Barriers and expiries use our mid-market rate. This is not advice.',
    '义务部分可能要求您按差于市场的汇率交易；如含杠杆，金额可能超过保护金额。义务部分须缴纳初始保证金，我们也可能要求追加。障碍价和到期结果以我们的市场中间价为准。本文件不构成建议。',
  ],
  simulated: ['This is a demonstration. The rates are simulated.', '本文件仅供演示，汇率为模拟数据。'],
} as const satisfies Record<string, Text>;

type Translate = (key: keyof typeof TEXTS, values?: TextValues) => string;

const SCENARIOS = 7;

/** Short of the barrier, a rate has two rows where it matters whether the barrier was touched on the way. */
function outcomesOf(terms: Struck, spot: number, t: Translate): string[][] {
  const { barrier, barrierType } = terms;
  const [low, high] = rangeOf(terms, spot);
  const decimals = rateDecimals(pairIn(terms));
  const between = [terms.obligationStrike, barrier].flatMap((level) =>
    level ? (Number(level) + Number(terms.strike)) / 2 : [],
  );
  const evenly = Array.from(
    { length: SCENARIOS },
    (_, index) => low + ((high - low) * index) / (SCENARIOS - 1),
  );
  const rates = new Set(
    [...evenly, ...between].sort((one, other) => one - other).map((rate) => rate.toFixed(decimals - 1)),
  );
  return [...rates].flatMap((rate) => {
    const row = (touched: boolean, prefix = '') => {
      const leg = legExercisedAt(terms, touched, rate);
      const deal = leg && dealOfLeg(terms, leg);
      return deal
        ? [
            rate,
            prefix + t(`${leg.role}At`, { rate: deal.rate }),
            describeMoney(soldIn(deal)),
            describeMoney(boughtIn(deal)),
          ]
        : [rate, prefix + t('nothing')];
    };
    if (!barrierType || String(row(true)) === String(row(false))) return [row(false)];
    const touched = row(true, t('touched'));
    return isCrossed(barrierType, Number(barrier), Number(rate))
      ? [touched]
      : [row(false, t('untouched')), touched];
  });
}

/** It is the client's, so it shows no margin or volatility. */
export async function termsheetOf(
  context: ReadContext,
  id: string,
  language: Language,
): Promise<FileContent> {
  const {
    status,
    quote,
    referenceNo,
    companyId,
    clientName,
    expiries,
    timeline,
    terms: given,
  } = await quotations.get(context, id);
  if (!quote || !given.strike || (status !== 'quoted' && status !== 'executed'))
    throw refusals.wrongStatus({ reference: referenceNo });
  const terms = { ...given, strike: given.strike };
  const { product, obligationStrike, barrier, barrierType } = terms;
  const [tenant, pair] = [await tenantOf(context), pairIn(terms)];
  const t: Translate = (key, values) => say(TEXTS[key], language, values);
  const rate = (value: string) =>
    `${Number(value).toFixed(rateDecimals(pair))} (${baseOf(pair)}/${counterOf(pair)})`;
  const moments = new Intl.DateTimeFormat(language, {
    dateStyle: 'medium',
    timeStyle: 'long',
    hourCycle: 'h23',
    timeZone: tenant.timeZone,
  });
  const executed = timeline.find(({ step }) => step === 'executed');
  const options = await optionsOf(context, id);
  const title = options[0]?.status === 'void' ? 'voided' : executed ? 'final' : 'indicative';
  const dealt = { companyId, executedAt: options[0]?.createdAt ?? null, isDerivative: true };

  const facts: [keyof typeof TEXTS, string | false | null | undefined][] = [
    ['client', clientName],
    ['reference', referenceNo],
    ['product', say(PRODUCT_NAMES[product], language)],
    ['direction', t('sellsFor', { sell: terms.sellCurrencyCode, buy: terms.buyCurrencyCode })],
    ['protection', describeMoney(protectedIn(terms))],
    ['obligation', product !== 'vanilla' && describeMoney(obligedIn(terms))],
    ['strike', rate(terms.strike)],
    ['bestRate', obligationStrike && rate(obligationStrike)],
    ['barrier', barrier && barrierType && t(barrierType, { rate: rate(barrier) })],
    ['window', barrier && t(terms.windowType)],
    ['premium', describeMoney(parseMoney(quote.premium, quote.currencyCode))],
    ['spot', rate(quote.spot)],
    [executed ? 'dealt' : 'validUntil', moments.format(new Date(executed?.at ?? quote.expiresAt))],
  ];
  const pdf = new BrandedPdf(tenant, t(title), language)
    .facts([
      ...facts.flatMap(([key, value]) => (value ? [[t(key), value] as const] : [])),
      ...(await executionFactsOf(context, dealt, language)),
    ])
    .paragraph(say(PRODUCT_NOTES[product], language));
  const column = (key: keyof typeof TEXTS, share: number, right = false) => ({
    header: t(key),
    share,
    right,
  });
  await drawTable(pdf, {
    title: t('outcomes'),
    columns: [column('rate', 2), column('result', 6), column('sells', 3, true), column('buys', 3, true)],
    rows: outcomesOf(terms, Number(quote.spot), t),
  });
  await drawTable(pdf, {
    title: t('expiries'),
    columns: [column('number', 1), column('expiry', 3), column('delivery', 3)],
    rows: expiries.map(({ expiryDate, deliveryDate }, index) => [
      String(index + 1),
      expiryDate,
      deliveryDate,
    ]),
  });
  const utis = [];
  for (const [index, option] of options.entries())
    for (const { role } of legsOf(terms, false)) {
      const uti = await utiOf(context, option, role);
      if (uti) utis.push([String(index + 1), t(`${role}Leg`), uti]);
    }
  if (utis.length > 0)
    await drawTable(pdf, {
      title: t('identifiers'),
      columns: [column('number', 1), column('leg', 2), { header: 'UTI', share: 6, right: false }],
      rows: utis,
    });
  pdf.paragraph(t('risk'));
  if (tenant.simulated) pdf.paragraph(t('simulated'));
  return pdf.finish(`${referenceNo}.pdf`);
}
