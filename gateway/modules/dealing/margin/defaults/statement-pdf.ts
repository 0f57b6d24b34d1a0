import { dateIn } from '#shared/calendar/zone';
import { groupDigits } from '#shared/money/money';
import { say, type Text } from '#shared/text/language';
import type { User } from '#gateway/platform/actor';
import type { ReadContext } from '#gateway/platform/commands/context';
import { findRecord } from '#gateway/platform/feeds/selection';
import type { FileContent } from '#gateway/platform/files/file';
import { BrandedPdf } from '#gateway/platform/files/pdf';
import { drawTable } from '#gateway/platform/files/pdf-table';
import { tenantOf } from '../../../parties/tenants/index.js';
import { closeOutRows } from './statement.js';

const TEXT = {
  title: ['Close-out statement', '强制平仓结算单'],
  client: ['Client', '客户'],
  reference: ['Reference', '编号'],
  date: ['Date', '日期'],
  cause: ['Default', '违约事由'],
  overdueDeal: ['A deal was not paid for', '交易逾期未付'],
  unmetCall: ['A margin call was not met', '追加保证金未缴清'],
  unpaidLoss: ['A loss was not paid', '亏损未付清'],
  declared: ['Declared under your terms of business', '依据业务条款宣告违约'],
  youOwe: ['You owe', '您尚欠'],
  youHold: ['Left in your wallet', '钱包余额'],
  nothing: ['Nothing', '无'],
  deals: ['Deals closed', '已平仓交易'],
  option: ['Option', '期权'],
  sold: ['Sold', '卖出'],
  bought: ['Bought', '买入'],
  due: ['Value date', '结算日'],
  rate: ['Rate', '汇率'],
  closingRate: ['Closed at', '平仓汇率'],
  charges: ['Charges', '费用'],
  cost: ['Cost to you', '您的成本'],
  setOffs: ['Set off against what you owed', '用于抵销欠款的兑换'],
  currencies: ['Your account', '您的账户'],
  currency: ['Currency', '币种'],
  heldBefore: ['Held before', '此前持有'],
  owedBefore: ['Owed before', '此前欠款'],
  setOff: ['Set off', '抵销'],
  other: ['Other', '其他'],
  held: ['Held now', '现持有'],
  owed: ['Owed now', '现欠款'],
  method: [
    'Each deal was closed at the market for its value date. Its cost includes the charges, and is negative for a gain. Currencies were set off at the market, with no margin. What you hold includes margin and reserved money, and what you owe includes drawdowns. "Other" is any deal that settled, and any interest or fee that was charged or returned.',
    '每笔交易均按其结算日的市场汇率平仓，成本已含费用，负数表示收益。抵销按市场汇率兑换，不加点差。持有金额包括保证金和已预留资金，欠款包括授信提款。“其他”指期间结算的交易，以及计收或退回的利息和费用。',
  ],
} as const satisfies Record<string, Text>;

type Key = keyof typeof TEXT;

const FIGURES = ['heldBefore', 'owedBefore', 'cost', 'setOff', 'other', 'held', 'owed'] as const;

const describe = ({ amount, currencyCode }: { amount: string; currencyCode: string }) =>
  `${groupDigits(amount)} ${currencyCode}`;

export async function closeOutPdf(context: ReadContext<User>, id: string): Promise<FileContent> {
  const { statement, referenceNo, companyName, createdAt } = await findRecord(context, closeOutRows, id);
  const { cause, deals, setOffs, currencies } = statement;
  const tenant = await tenantOf(context);
  const t = (key: Key) => say(TEXT[key], context.actor.language);
  const totalOf = (key: 'held' | 'owed') =>
    currencies
      .filter((each) => /[1-9]/.test(each[key]))
      .map((each) => describe({ ...each, amount: each[key] }))
      .join(' + ') || t('nothing');
  const pdf = new BrandedPdf(tenant, t('title'), context.actor.language).facts([
    [t('client'), companyName],
    [t('reference'), referenceNo],
    [t('date'), dateIn(tenant.timeZone, createdAt)],
    [t('cause'), t(cause)],
    [t('youOwe'), totalOf('owed')],
    [t('youHold'), totalOf('held')],
  ]);
  async function table(title: Key, shares: Partial<Record<Key, number>>, rows: string[][]): Promise<void> {
    const columns = Object.entries(shares).map(([key, share], index) => ({
      header: t(key as Key),
      share,
      right: index > 0,
    }));
    if (rows.length > 0) await drawTable(pdf, { title: t(title), columns, rows });
  }

  await table(
    'deals',
    { reference: 6, sold: 7, bought: 7, due: 5, rate: 4, closingRate: 4.5, charges: 4.5, cost: 7 },
    deals.map((deal) => [
      deal.referenceNo,
      deal.sold ? describe(deal.sold) : t('option'),
      deal.bought ? describe(deal.bought) : deal.currencyPair,
      deal.settlementDate,
      deal.exchangeRate,
      deal.closingRate ?? '',
      groupDigits(deal.charges ?? ''),
      describe({ ...deal, amount: deal.cost }),
    ]),
  );
  await table(
    'setOffs',
    { reference: 1, sold: 1, bought: 1, rate: 1 },
    setOffs.map((each) => [each.referenceNo, describe(each.sold), describe(each.bought), each.exchangeRate]),
  );
  await table(
    'currencies',
    { currency: 3, ...Object.fromEntries(FIGURES.map((key) => [key, 4])) },
    currencies.map((each) => [each.currencyCode, ...FIGURES.map((key) => groupDigits(each[key]))]),
  );
  return pdf.paragraph(t('method')).finish(`${referenceNo}.pdf`);
}
