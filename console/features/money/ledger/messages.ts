import { TRANSACTION_NAMES } from '#shared/reports/transaction-names';
import { defineText } from '#console/platform/text';

export const useLedgerText = defineText('ledger', {
  balances: ['Balances', '余额'],
  subtitle: [
    'Reserved money is set aside for conversions and payments in progress.',
    '预留资金用于进行中的兑换和付款。',
  ],
  reserved: ['{{amount}} reserved', '已预留 {{amount}}'],
  margin: ['{{amount}} initial margin', '初始保证金 {{amount}}'],
  collateral: ['{{amount}} collateral', '追加保证金 {{amount}}'],
  owed: [
    '{{amount}} is owed, and will be taken from the next money that arrives.',
    '尚欠 {{amount}}，将从下一笔到账资金中扣除。',
  ],
  youOwe: ['You owe {{amount}}.', '您尚欠 {{amount}}。'],
  untilPaid: [
    'It is taken from the next {{currency}} in your wallet. Until then, deals must be paid for at once, and payments go only if your wallet still covers it.',
    '欠款将从钱包下一笔 {{currency}} 中扣除。还清前，交易须即时付清，且仅在钱包余额仍足以偿还欠款时才会付款。',
  ],
  whileStopped: [
    'It is taken from the next {{currency}} in your wallet. Your deals and payments are stopped.',
    '欠款将从钱包下一笔 {{currency}} 中扣除。您的交易和付款已暂停。',
  ],
  payFrom: ['Pay from {{currency}}', '用 {{currency}} 还款'],
  available: ['{{amount}} available', '可用 {{amount}}'],
  none: ['Your wallet is empty. Add money to get started.', '您的钱包为空，请先入金。'],
  transactions: ['{{currency}} transactions', '{{currency}} 交易明细'],
  noTransactions: ['No transactions in this period.', '此期间没有交易。'],
  from: ['From', '开始日期'],
  to: ['To', '结束日期'],
  balanceAfter: ['Balance {{amount}}', '余额 {{amount}}'],
  balanceNote: ['A balance includes money that is reserved or held as margin.', '余额包含预留资金和保证金。'],
  addMoney: ['Add money', '入金'],
  convert: ['Convert', '兑换'],
});

export const useKindText = defineText('transactionKinds', TRANSACTION_NAMES);
