import { z } from 'zod';
import { defineRefusals } from '../../../contract/refusal.js';
import { rule } from '../../../contract/validation.js';

export const sixDigits = z
  .string()
  .max(20)
  .overwrite((value) => value.normalize('NFKC').replace(/\s/g, ''))
  .regex(/^\d{6}$/, rule('Enter the 6 digits', '请输入 6 位数字'))
  .meta({ example: '123456' });

export const accountRefusals = defineRefusals({
  wrongCode: { status: 422, text: ['Incorrect verification code.', '验证码不正确。'], field: 'code' },
  codeExpired: {
    status: 422,
    text: [
      'This code has expired or been tried too often. Ask for a new one.',
      '验证码已过期或尝试次数过多，请重新获取。',
    ],
    field: 'code',
  },
  linkNotValid: { status: 422, text: ['This link is no longer valid.', '该链接已失效。'] },
  tooManyRequests: {
    status: 429,
    text: [
      'Too many attempts. Try again in {{minutes}} minutes.',
      '尝试次数过多，请在 {{minutes}} 分钟后重试。',
    ],
  },
  wrongPassword: {
    status: 422,
    text: ['Your current password is incorrect.', '当前密码不正确。'],
    field: 'password',
  },
  samePassword: {
    status: 422,
    text: ['Choose a password that differs from the current one.', '新密码不能与当前密码相同。'],
    field: 'newPassword',
  },
  alreadyVerified: {
    status: 409,
    text: ['Your e-mail address is already verified.', '您的邮箱已通过验证。'],
  },
  factorNotSetUp: { status: 422, text: ['This way of verifying is not set up.', '尚未设置该验证方式。'] },
  lastFactorStays: {
    status: 422,
    text: [
      'Staff must keep an authenticator app or codes by text. Set up the other one first.',
      '员工须保留身份验证器应用或短信验证码，请先设置另一种方式。',
    ],
  },
  mailIsNoFactor: {
    status: 422,
    text: [
      'Staff cannot use codes by e-mail, because the same mailbox can reset their password.',
      '员工不能使用邮件验证码，因为该邮箱也可用于重置密码。',
    ],
  },
  factorNeededThere: {
    status: 422,
    text: [
      '{{tenant}} requires two-step verification. Turn it on first.',
      '{{tenant}} 要求两步验证，请先开启。',
    ],
  },
  clientsOnly: { status: 422, text: ['Only a client account can do this.', '只有客户账户可以执行此操作。'] },
  keptAtHome: {
    status: 422,
    text: [
      "This account's sign-in details are kept by its own tenant.",
      '该账户的登录信息由其所属租户管理。',
    ],
  },
});
