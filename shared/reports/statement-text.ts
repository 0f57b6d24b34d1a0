import type { TransactionKind } from '../ledger/contract.js';
import type { Text } from '../text/language.js';

export const TRANSACTION_NAMES = {
  deposit: ['Deposit', '入金'],
  dishonour: ['Dishonoured debit', '扣款被拒付'],
  refund: ['Refund', '退款'],
  conversion: ['Conversion', '兑换'],
  amendment: ['Change to a conversion', '兑换变更'],
  payment: ['Payment, with its fee', '付款（含手续费）'],
  paymentReturn: ['Returned payment', '付款退回'],
  repayment: ['Repayment of money owed', '偿还欠款'],
  opening: ['Balance brought forward', '结转余额'],
  adjustment: ['Correction', '更正'],
} as const satisfies Record<TransactionKind, Text>;

/** The words of a statement, on screen and in its files. */
export const STATEMENT_TEXT = {
  statement: ['Statement', '对账单'],
  client: ['Client', '客户'],
  clientReference: ['Client reference', '客户编号'],
  period: ['Period', '期间'],
  periodFromTo: ['{{from}} to {{to}}', '{{from}} 至 {{to}}'],
  issued: ['Issued', '出具时间'],
  summary: ['Summary', '汇总'],
  currency: ['Currency', '货币'],
  opening: ['Opening balance', '期初余额'],
  closing: ['Closing balance', '期末余额'],
  moneyIn: ['Money in', '收入'],
  moneyOut: ['Money out', '支出'],
  transactionsIn: ['{{currency}} transactions', '{{currency}} 交易明细'],
  date: ['Date', '日期'],
  type: ['Type', '类型'],
  details: ['Details', '摘要'],
  reference: ['Reference', '编号'],
  amount: ['Amount', '金额'],
  balance: ['Balance', '余额'],
  exchanged: ['{{sold}} for {{bought}} at {{rate}}', '{{sold}} 兑 {{bought}}，汇率 {{rate}}'],
  nothing: ['The account held no money in this period.', '此期间账户内没有资金。'],
  balanceNote: [
    'A balance includes money that is reserved or held as margin. Dates are in the time zone {{zone}}.',
    '余额包含预留资金和保证金。日期按 {{zone}} 时区计算。',
  ],
  forwards: ['Open forwards', '未交割远期'],
  forward: ['Open forward, at market value', '未交割远期（市值）'],
  settles: ['Settles', '交割日'],
  sells: ['You sell', '卖出'],
  buys: ['You buy', '买入'],
  rate: ['Rate', '汇率'],
  marketValue: ['Market value', '市值'],
  noPrice: ['No price', '暂无报价'],
  valueNote: [
    'What is open is shown as at the time of issue. Market value is your gain or loss at the mid-market forward rate, and is not an offer to close.',
    '未结项目以出具时间为准。市值为按远期中间价计算的盈亏，不构成平仓报价。',
  ],
} as const satisfies Record<string, Text>;
