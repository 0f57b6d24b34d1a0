import type { TransactionKind } from '../modules/money/ledger/contract.js';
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
  drawdown: ['Drawdown on the credit facility', '授信提款'],
  loanRepayment: ['Repayment of a drawdown', '授信还款'],
  goodwill: ['Goodwill credit', '善意补偿'],
  option: ['Option premium or close-out', '期权费或平仓款'],
  opening: ['Balance brought forward', '结转余额'],
  adjustment: ['Correction', '更正'],
} as const satisfies Record<TransactionKind, Text>;
