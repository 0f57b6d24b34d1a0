import { defineText } from '#console/platform/text';

export const useDepositText = defineText('deposits', {
  addMoney: ['Add money', '入金'],
  addHint: [
    'Tell us what you are sending, and we will give you the account and reference to use.',
    '告诉我们您要转入的金额，我们将提供收款账户和附言。',
  ],
  getDetails: ['Get the bank details', '获取收款信息'],
  deposits: ['Deposits', '入金记录'],
  none: ['No deposits yet.', '暂无入金记录。'],
  title: ['Deposit of {{amount}}', '入金 {{amount}}'],
  sendTo: ['Send the money to', '请转账至'],
  sendHint: [
    'Quote the reference exactly. Your wallet is credited when the money arrives.',
    '请准确填写附言。资金到账后将记入您的钱包。',
  ],
  bankName: ['Bank', '银行'],
  accountName: ['Account name', '账户名称'],
  routingNumber: ['Bank code', '银行代码'],
  accountNumber: ['Account number', '账号'],
  swiftCode: ['SWIFT code', 'SWIFT 代码'],
  paymentReference: ['Reference to quote', '转账附言'],
  proof: ['Proof of transfer', '转账凭证'],
  proofHint: ['Optional. A PDF, PNG or JPG under 9 MB.', '选填。PDF、PNG 或 JPG 文件，小于 9 MB。'],
  attach: ['Attach a file', '上传文件'],
  attached: ['File attached', '文件已上传'],
  cancel: ['Cancel deposit', '取消入金'],
  cancelTitle: ['Cancel {{reference}}?', '取消 {{reference}}？'],
  cancelDone: ['{{reference}} cancelled', '已取消 {{reference}}'],

  'status.pendingFund': ['Awaiting money', '等待到账'],
  'status.completed': ['Completed', '已完成'],
  'status.cancelled': ['Cancelled', '已取消'],

  'step.announced': ['Deposit announced', '已通知入金'],
  'step.attached': ['Proof attached', '已上传凭证'],
  'step.confirmed': ['Confirmed', '已确认'],
  'step.bankReported': ['Reported by the bank', '银行已报告'],
  'step.credited': ['Credited to the wallet', '已记入钱包'],
  'step.cancelled': ['Cancelled', '已取消'],
});
