import type { register as registerCall } from '#shared/modules/parties/sign-in/contract';
import { accountRefusals } from '#shared/modules/parties/sign-in/refusals';
import type { BodyOf } from '#shared/contract/endpoint';
import { Refusal } from '#shared/contract/refusal';
import { identityRefusals, type Tokens } from '#shared/modules/parties/identity/contract';
import type { CommandContext } from '#gateway/platform/commands/context';
import type { Visit } from '#gateway/platform/http/route';
import {
  accountWithEmail,
  adoptEmail,
  familyOf,
  hashPassword,
  insertAccount,
  newToken,
  startSession,
  updateAccount,
  type Account,
} from '../identity/index.js';
import { tenantOf } from '../tenants/index.js';
import { spendAllowance } from './attempts.js';
import { answerCode, dropChallenges, openChallenge, sendCode } from './challenges.js';
import { byMail, sendMessage } from './messages.js';
import { APP_PATHS } from './passwords.js';
import type { Keeper } from './sign-in.js';
import type { Vault } from '#gateway/platform/vault';
import { ALREADY_REGISTERED, EMAIL_CHANGED, PHONE_CHANGED } from './wording.js';

/** An address that is taken gets a notice instead of a code. The caller cannot tell the difference. */
export async function challengeEmail(context: CommandContext, vault: Vault, account: Account, email: string) {
  await spendAllowance(context, 'mailToAddress', email);
  const holder = await accountWithEmail(context, email);
  if (!holder) return sendCode(context, vault, account, { purpose: 'email', channel: 'email', to: email });

  await spendAllowance(context, 'codeSent', account.id);
  await openChallenge(context, { userId: account.id, purpose: 'email', target: email, digest: newToken() });
  await sendMessage(
    context,
    byMail(holder),
    ALREADY_REGISTERED,
    { username: holder.username },
    `${APP_PATHS[holder.category]}/forgot-password`,
  );
  return { sentTo: email };
}

export async function register(
  { runner, idTokens, vault }: Keeper,
  visit: Visit,
  { password, language = 'en-AU', timeZone, ...details }: BodyOf<typeof registerCall>,
): Promise<Tokens> {
  const passwordHash = await hashPassword(password);
  return runner.runAsSystem(visit.tenantId, 'register', async (context) => {
    await spendAllowance(context, 'registrationFromAddress', visit.address);
    const account = await insertAccount(context, {
      ...details,
      category: familyOf(details),
      passwordHash,
      language,
      timeZone: timeZone ?? (await tenantOf(context)).timeZone,
    });
    await challengeEmail(context, vault, account, account.email);
    return startSession(context, idTokens, account, visit);
  });
}

export async function resendEmailCode(
  context: CommandContext,
  vault: Vault,
  account: Account,
  email = account.email,
) {
  if (account.emailVerified) throw accountRefusals.alreadyVerified();
  if (email !== account.email) await updateAccount(context, account.id, 'changed', { email });
  return challengeEmail(context, vault, account, email);
}

export async function verifyEmail(
  context: CommandContext,
  vault: Vault,
  account: Account,
  code: string,
): Promise<null | Refusal> {
  const answered = await answerCode(context, vault, account.id, 'email', code);
  if (answered instanceof Refusal) return answered;
  await adoptEmail(context, account.id, answered.target);
  await dropChallenges(context, account.id);
  if (account.emailVerified)
    await sendMessage(context, byMail(account), EMAIL_CHANGED, { email: answered.target });
  return null;
}

/** Texts cost money, so only someone with a verified mailbox can cause them. */
export async function challengePhone(context: CommandContext, vault: Vault, account: Account, phone: string) {
  if (!account.emailVerified) throw identityRefusals.emailNotVerified();
  await spendAllowance(context, 'textToNumber', phone);
  return sendCode(context, vault, account, { purpose: 'phone', channel: 'sms', to: phone });
}

export async function verifyPhone(
  context: CommandContext,
  vault: Vault,
  account: Account,
  code: string,
): Promise<null | Refusal> {
  const answered = await answerCode(context, vault, account.id, 'phone', code);
  if (answered instanceof Refusal) return answered;
  await updateAccount(context, account.id, 'phoneVerified', { phone: answered.target });
  await dropChallenges(context, account.id);
  if (account.phone !== null) await sendMessage(context, byMail(account), PHONE_CHANGED);
  return null;
}
