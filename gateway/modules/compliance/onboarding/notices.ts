import type { Text } from '#shared/text/language';
import type { CommandContext } from '#gateway/platform/commands/context';
import { byMail, sendMessage } from '../../parties/sign-in/index.js';
import { getAccount, usersById, usersWith } from '../../parties/identity/index.js';
import { notify } from '../../parties/notifications/index.js';
import { emailOf } from './answers.js';
import { holdersOf, type Application } from './application.js';

const TO_APPLICANT = {
  received: {
    subject: ['We have your application, {{reference}}', '我们已收到您的申请 {{reference}}'],
    body: [
      'Thank you for applying to {{tenant}}. We usually answer in about 3 working days.',
      '感谢您向 {{tenant}} 提交申请，我们通常会在约 3 个工作日内答复。',
    ],
  },
  revision: {
    subject: ['Your application needs a change', '您的申请需要修改'],
    body: [
      '{{tenant}} needs a change to the application for {{name}}:\n\n{{comment}}\n\nMake it here, signed in with this address:',
      '{{name}} 向 {{tenant}} 提交的申请需要修改：\n\n{{comment}}\n\n请使用本邮箱登录后修改：',
    ],
  },
  rejected: {
    subject: ['Your application, {{reference}}', '关于您的申请 {{reference}}'],
    body: [
      'We are sorry that {{tenant}} cannot open an account for {{name}}. You may apply again in a year.',
      '很抱歉，{{tenant}} 无法为 {{name}} 开立账户。您可在一年后重新申请。',
    ],
  },
  active: {
    subject: ['Your {{tenant}} account is open', '您的 {{tenant}} 账户已开通'],
    body: [
      'The account for {{name}} is ready. You can now add money, convert and pay.',
      '{{name}} 的账户已开通，现在可以入金、兑换和付款。',
    ],
  },
} satisfies Record<string, { subject: Text; body: Text }>;

const FORM_PATHS = {
  enterprise: '/digital-onboard',
  individual: '/individual/individual-onboard/verify-identity',
};

/** With no applicant yet, it goes to the contact on the form. */
export async function tellApplicant(
  context: CommandContext,
  application: Application,
  news: keyof typeof TO_APPLICANT,
  { comment = '', token = '' } = {},
): Promise<void> {
  const { userId, schemaType, name, referenceNo: reference } = application;
  const { email, language } = userId
    ? await getAccount(context, userId)
    : { email: emailOf(application), language: 'en-AU' as const };
  if (!email) return;
  const link = news === 'revision' ? FORM_PATHS[schemaType] + (token && `?token=${token}`) : null;
  await sendMessage(
    context,
    byMail({ email, language }),
    TO_APPLICANT[news],
    { name, reference, comment },
    link,
  );
}

/** Whoever it is assigned to, or else everyone who could take it. */
export async function tellHolders(
  context: CommandContext,
  application: Application,
  text: string,
): Promise<void> {
  const { id, name, assigneeId, referenceNo: reference } = application;
  const [permission] = holdersOf(application);
  const holders = assigneeId
    ? await usersById(context, [assigneeId])
    : permission
      ? await usersWith(context, permission, null)
      : [];
  await notify(context, holders, { text, values: { name, reference }, link: { kind: 'application', id } });
}
