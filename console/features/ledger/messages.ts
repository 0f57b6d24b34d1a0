import { defineText } from '#console/platform/text';

export const useLedgerText = defineText('ledger', {
  balances: ['Balances', '余额'],
  subtitle: [
    'Reserved money is set aside for conversions and payments in progress.',
    '预留资金用于进行中的兑换和付款。',
  ],
  reserved: ['{{amount}} reserved', '已预留 {{amount}}'],
  available: ['{{amount}} available', '可用 {{amount}}'],
  none: ['Your wallet is empty. Add money to get started.', '您的钱包为空，请先入金。'],
  addMoney: ['Add money', '入金'],
  convert: ['Convert', '兑换'],
});
