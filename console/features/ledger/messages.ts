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
  available: ['{{amount}} available', '可用 {{amount}}'],
  none: ['Your wallet is empty. Add money to get started.', '您的钱包为空，请先入金。'],
  addMoney: ['Add money', '入金'],
  convert: ['Convert', '兑换'],
});
