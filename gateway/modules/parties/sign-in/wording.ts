import type { Text } from '#shared/text/language';

export interface Wording {
  readonly subject: Text;
  readonly body: Text;
}

export const CODE: Wording = {
  subject: ['Your {{tenant}} verification code', '您的 {{tenant}} 验证码'],
  body: [
    '{{code}} is your {{tenant}} verification code. It works once, for {{minutes}} minutes. We will never ask you for it.',
    '{{code}} 是您的 {{tenant}} 验证码，{{minutes}} 分钟内有效，仅可使用一次。我们绝不会向您索取验证码。',
  ],
};

export const ALREADY_REGISTERED: Wording = {
  subject: ['You already have an account with {{tenant}}', '您已拥有 {{tenant}} 账户'],
  body: [
    'Someone asked to use this address for another {{tenant}} account. It already belongs to yours, {{username}}, so nothing has changed. If that was you and you have forgotten your password, reset it here:',
    '有人申请将此邮箱用于另一个 {{tenant}} 账户。该邮箱已属于您的账户 {{username}}，因此未作任何更改。如果是您本人操作且忘记了密码，可在此重置：',
  ],
};

export const RESET_LINK: Wording = {
  subject: ['Reset your {{tenant}} password', '重置您的 {{tenant}} 密码'],
  body: [
    'Someone asked to reset the password of your account, {{username}}. If it was not you, ignore this message. The link works once, for {{minutes}} minutes:',
    '有人申请重置您的账户 {{username}} 的密码。如非本人操作，请忽略此邮件。以下链接 {{minutes}} 分钟内有效，仅可使用一次：',
  ],
};

export const TEMPORARY_PASSWORD: Wording = {
  subject: ['Your temporary {{tenant}} password', '您的 {{tenant}} 临时密码'],
  body: [
    'Username: {{username}}\nTemporary password: {{password}}\n\nSign in within {{hours}} hours, and choose a password of your own:',
    '用户名：{{username}}\n临时密码：{{password}}\n\n请在 {{hours}} 小时内登录并设置您自己的密码：',
  ],
};

function securityNotice(what: Text): Wording {
  return {
    subject: ['A change to your {{tenant}} sign-in', '您的 {{tenant}} 登录信息有变更'],
    body: [
      `${what[0]} If you did not expect this, write to {{support}} at once.`,
      `${what[1]}如非本人操作，请立即联系 {{support}}。`,
    ],
  };
}

export const PASSWORD_CHANGED = securityNotice(['Your password was changed.', '您的密码已更改。']);
export const EMAIL_CHANGED = securityNotice([
  'Your e-mail address was changed to {{email}}.',
  '您的邮箱已更改为 {{email}}。',
]);
export const PHONE_CHANGED = securityNotice(['Your mobile number was changed.', '您的手机号码已更改。']);
export const FACTORS_CHANGED = securityNotice([
  'Your two-step verification was changed.',
  '您的两步验证设置已更改。',
]);
export const RECOVERY_CODE_USED = securityNotice([
  'One of your recovery codes was used to sign in.',
  '有人使用您的恢复码登录。',
]);
export const PROVIDER_LINKED = securityNotice([
  'Your account can now be signed in to through {{provider}}.',
  '您的账户现在可以通过 {{provider}} 登录。',
]);
