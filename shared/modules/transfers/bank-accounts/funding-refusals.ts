import { defineRefusals } from '../../../contract/refusal.js';

export const fundingAccountRefusals = defineRefusals({
  applicationInProgress: {
    status: 409,
    text: [
      'Only one funding account application is allowed at a time.',
      '同一时间只能提交一份入金账户申请。',
    ],
  },
  accountAlreadyAdded: {
    status: 409,
    text: ['This bank account has already been added.', '该银行账户已添加。'],
    field: 'accountNumber',
  },
  mandateExists: {
    status: 409,
    text: [
      'Another account already has your direct debit authority. Cancel that one first.',
      '另一账户已有直接扣款授权，请先将其取消。',
    ],
  },
  debitNotOffered: {
    status: 422,
    text: [
      'Direct debit is offered only from AUD accounts in Australia.',
      '直接扣款仅适用于澳大利亚的 AUD 账户。',
    ],
    field: 'directDebit',
  },
  doesNotFitDebitFile: {
    status: 422,
    text: [
      'For direct debit, the account name can have at most 32 Latin letters, and the number at most 9 digits.',
      '用于直接扣款时，账户名称最多 32 个拉丁字母，账号最多 9 位数字。',
    ],
    field: 'accountName',
  },
  termsChanged: {
    status: 409,
    text: [
      'The direct debit terms have changed. Read and accept them again.',
      '直接扣款条款已更新，请重新阅读并接受。',
    ],
  },
  clientMustAccept: {
    status: 422,
    text: ['Only the client can accept the direct debit terms.', '直接扣款条款只能由客户本人接受。'],
  },
  accountInUse: {
    status: 409,
    text: [
      'This account has an unfinished transaction, so it cannot be changed yet.',
      '该账户有未完成的交易，暂时无法更改。',
    ],
  },
  askToEnable: {
    status: 409,
    text: ['Ask your account manager to enable this account.', '请联系客户经理启用该账户。'],
  },
  enteredByYou: {
    status: 409,
    text: ['You entered this account, so someone else must verify it.', '该账户由您录入，须由他人验证。'],
  },
  raisedByYou: {
    status: 409,
    text: ['You asked for this limit, so someone else must approve it.', '该额度由您申请，须由他人批准。'],
  },
  noMandate: {
    status: 422,
    text: [
      'There is no enabled direct debit authority for {{currency}}.',
      '没有已启用的 {{currency}} 直接扣款授权。',
    ],
  },
});
