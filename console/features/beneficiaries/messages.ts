import { defineText } from '#console/platform/text';

export const useBeneficiaryText = defineText('beneficiaries', {
  title: ['Beneficiaries', '收款人'],
  subtitle: ['Choose one to pay them.', '选择收款人即可发起付款。'],
  none: [
    'No beneficiaries yet. Add the first person or company that you pay.',
    '暂无收款人，请添加您的第一位收款人。',
  ],
  add: ['Add a beneficiary', '添加收款人'],
  added: ['Beneficiary added', '已添加收款人'],
  type: ['Type', '类型'],
  company: ['Company', '公司'],
  individual: ['Person', '个人'],
  name: ['Name on the account', '账户名称'],
  nickname: ['Nickname (optional)', '备注名（选填）'],
  country: ['Country', '国家或地区'],
  address: ['Address', '地址'],
  bankName: ['Bank name', '银行名称'],
  bankCode: ['SWIFT or local bank code', 'SWIFT 或本地银行代码'],
  accountNumber: ['Account number or IBAN', '账号或 IBAN'],
  save: ['Save beneficiary', '保存收款人'],
});
