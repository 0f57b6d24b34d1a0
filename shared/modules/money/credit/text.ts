import type { Text } from '../../../text/language.js';

/** The words of a drawdown, on screen and in its statement. */
export const LOAN_TEXT = {
  statement: ['Loan statement', '贷款对账单'],
  client: ['Client', '客户'],
  reference: ['Reference', '编号'],
  conversion: ['Conversion', '兑换'],
  principal: ['Principal', '本金'],
  margin: ['Facility margin, in the principal', '授信点差（已计入本金）'],
  fee: ['Fee', '手续费'],
  interest: ['Interest', '利息'],
  penalty: ['Penalty', '罚息'],
  interestRate: ['Interest rate', '利率'],
  penaltyRate: ['Extra rate when overdue', '逾期加收利率'],
  aYear: ['{{percent}}% a year', '年利率 {{percent}}%'],
  startDate: ['Interest runs from', '起息日'],
  dueDate: ['Due date', '到期日'],
  owed: ['Owed now', '当前应还'],
  date: ['Date', '日期'],
  type: ['Type', '类型'],
  balance: ['Balance', '余额'],
  'entry.drawdown': ['Drawdown', '提款'],
  'entry.accrual': ['Interest charged', '计息'],
  'entry.repayment': ['Repayment', '还款'],
  'entry.collection': ['Taken from the wallet', '从钱包扣款'],
  'entry.cancellation': ['Conversion cancelled', '兑换已取消'],
  method: [
    'Interest accrues daily on the unpaid principal, over a year of 365 days. A repayment goes to the fee, then the penalty, the interest and the principal.',
    '利息按未还本金逐日计算，一年按 365 天计。还款依次冲抵手续费、罚息、利息和本金。',
  ],
} as const satisfies Record<string, Text>;
