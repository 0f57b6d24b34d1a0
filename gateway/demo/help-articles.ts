export const HELP_ARTICLES = [
  {
    titleEn: 'How do I add money?',
    titleZh: '如何入金？',
    bodyEn:
      'Choose Add money, and enter the currency and amount. We give you an account to pay and a reference to quote.\n\nPay from an account in your own name. Your wallet is credited when the money arrives, and we tell you at once.',
    bodyZh:
      '选择“入金”，输入货币和金额。我们会提供收款账户和转账附言。\n\n请使用您本人名下的账户付款。资金到账后将记入您的钱包，我们会立即通知您。',
    videoUrl: 'https://videos.example/adding-money',
  },
  {
    titleEn: 'How long is a rate held?',
    titleZh: '汇率可以锁定多久？',
    bodyEn:
      'A quote is firm while its countdown runs. Once you confirm it, the rate is yours, even if the money is due later.',
    bodyZh: '报价在倒计时结束前有效。确认后汇率即锁定，即使款项稍后才到期也不会改变。',
  },
  {
    titleEn: 'Why did my recipient get less than I sent?',
    titleZh: '为什么收款人收到的金额少于我汇出的金额？',
    bodyEn:
      'With shared charges, banks on the way can take their fees from the payment. Choose to pay all charges when the exact amount matters.',
    bodyZh: '选择共同承担费用时，中间银行可能从汇款中扣费。如需足额到账，请选择由您承担全部费用。',
  },
  {
    titleEn: 'What is a forward?',
    titleZh: '什么是远期交易？',
    bodyEn:
      'A forward fixes a rate today for a later date. We hold a deposit, called initial margin, until it settles. If the market moves far against it, we may ask for more.',
    bodyZh:
      '远期交易是在今天锁定未来某日的汇率。结算前我们会收取一笔初始保证金。如市场大幅不利变动，我们可能要求追加保证金。',
    audience: 'enterprise',
    videoUrl: 'https://videos.example/forwards',
  },
  {
    titleEn: 'Who can approve a payment?',
    titleZh: '谁可以批准付款？',
    bodyEn:
      "A payment above its creator's limit waits for one of your company's Admins. Nobody can approve their own.",
    bodyZh: '超过创建人限额的付款须由贵公司的管理员批准。任何人都不能批准自己创建的付款。',
    audience: 'enterprise',
  },
] as const;
