import { accountRefusals } from '#shared/modules/parties/sign-in/refusals';
import type { Refusal } from '#shared/contract/refusal';
import type { RoleCategory } from '#shared/modules/parties/identity/contract';
import type { SignedInUser } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';

import type { Call, Visit } from '#gateway/platform/http/route';
import type { Platform } from '#gateway/platform/module';
import {
  accountNamed,
  digestOf,
  endSessions,
  getAccount,
  hashPassword,
  isPasswordRight,
  lockAccount,
  newToken,
  updateAccount,
  type Account,
} from '../identity/index.js';
import { afterCommit, hasAllowance, requireAllowance, restoreAllowance, spendAllowance } from './attempts.js';
import { dropChallenges, LIFETIME_MINUTES, openChallenge, outstanding } from './challenges.js';
import { byMail, sendMessage } from './messages.js';
import { newReadableCode } from './second-factors.js';
import { PASSWORD_CHANGED, RESET_LINK, TEMPORARY_PASSWORD } from './wording.js';

const TEMPORARY_HOURS = 72;

/** The password was replaced without the old one. The event's id is the user's. */
export const PASSWORD_RESET = 'user.passwordReset';

export const APP_PATHS: Record<RoleCategory, string> = {
  company: '',
  individual: '/individual',
  internal: '/staff',
};

/** Ends what the old password had opened, and lifts its lock-out. */
async function replacePassword(
  context: CommandContext,
  { id, username, email }: Account,
  changes: Pick<Account, 'passwordHash' | 'temporaryPasswordUntil'>,
  keptSessionId?: string,
): Promise<void> {
  await updateAccount(context, id, 'passwordChanged', { ...changes, passwordChangedAt: context.now });
  await endSessions(context, id, { except: keptSessionId });
  await dropChallenges(context, id);
  await restoreAllowance(context, 'wrongPassword', [username.toLowerCase(), email.toLowerCase()]);
}

export async function setPassword(
  context: CommandContext,
  account: Account,
  passwordHash: string,
  keptSessionId?: string,
): Promise<void> {
  await replacePassword(context, account, { passwordHash, temporaryPasswordUntil: null }, keptSessionId);
  if (account.temporaryPasswordUntil === null) await sendMessage(context, byMail(account), PASSWORD_CHANGED);
}

export async function setTemporaryPassword(context: CommandContext, account: Account): Promise<string> {
  if (account.homeUserId !== null) throw accountRefusals.keptAtHome();
  const password = `${newReadableCode()}-${newReadableCode().toLowerCase()}`;
  const temporaryPasswordUntil = new Date(context.now.getTime() + TEMPORARY_HOURS * 3_600_000);
  await replacePassword(context, account, {
    passwordHash: await hashPassword(password),
    temporaryPasswordUntil,
  });
  await restoreAllowance(context, 'wrongSecondFactor', [account.id]);
  context.changed({ type: PASSWORD_RESET, id: account.id });
  return password;
}

/** Only the user's own mailbox gets it. The employee who asked never sees it. */
export async function mailTemporaryPassword(context: CommandContext, account: Account): Promise<void> {
  const password = await setTemporaryPassword(context, account);
  const values = { username: account.username, password, hours: TEMPORARY_HOURS };
  await sendMessage(
    context,
    byMail(account),
    TEMPORARY_PASSWORD,
    values,
    `${APP_PATHS[account.category]}/login`,
  );
}

type OwnCommand<Result> = (
  context: CommandContext<SignedInUser>,
  account: Account,
) => Promise<Result | Refusal>;

/** Runs a command on the caller's own locked account. A refusal that it returns is thrown after the commit. */
export function onOwnAccount<Result>(call: Call, command: OwnCommand<Result>): Promise<Result> {
  if (call.actor.homeUserId !== null) throw accountRefusals.keptAtHome();
  return afterCommit(
    call.run(async (context) => command(context, await lockAccount(context, call.actor.id))),
  );
}

/** The same, for a change that someone who found the screen unlocked must not be able to make. */
export async function withOwnPassword<Result>(
  call: Call,
  password: string | undefined,
  command: OwnCommand<Result>,
): Promise<Result> {
  const { passwordHash } = await call.read((context) => getAccount(context, call.actor.id));
  const isRight = await isPasswordRight(password ?? '', passwordHash ?? undefined);
  return onOwnAccount(call, async (context, account) => {
    const username = account.username.toLowerCase();
    await requireAllowance(context, 'wrongPassword', username);
    if (isRight && account.passwordHash === passwordHash) return command(context, account);
    await spendAllowance(context, 'wrongPassword', username);
    return accountRefusals.wrongPassword();
  });
}

export async function changePassword(
  call: Call,
  { password, newPassword }: { password: string; newPassword: string },
): Promise<null> {
  if (newPassword === password) throw accountRefusals.samePassword();
  const passwordHash = await hashPassword(newPassword);
  await withOwnPassword(call, password, (context, account) =>
    setPassword(context, account, passwordHash, call.actor.sessionId),
  );
  return null;
}

/** Only the caller's own address is ever refused. An unknown account, or one already mailed too often, is silent. */
export async function requestReset(context: CommandContext, { address }: Visit, name: string): Promise<null> {
  await spendAllowance(context, 'resetFromAddress', address);
  const account = await accountNamed(context, name);
  if (!account?.active || account.homeUserId !== null) return null;
  // Anyone can register with an address, so all the accounts that have not proved it share one count.
  const mailbox = `${account.emailVerified ? 'verified' : 'unverified'} ${account.email.toLowerCase()}`;
  if (!(await hasAllowance(context, 'resetToAddress', mailbox))) return null;
  await spendAllowance(context, 'resetToAddress', mailbox);

  const token = newToken();
  await openChallenge(context, {
    userId: account.id,
    purpose: 'reset',
    target: account.email,
    digest: digestOf(token),
  });
  context.changed({ type: 'user.resetRequested', id: account.id, after: { address } });
  const values = { username: account.username, minutes: LIFETIME_MINUTES.reset };
  await sendMessage(
    context,
    byMail(account),
    RESET_LINK,
    values,
    `${APP_PATHS[account.category]}/change-password?token=${token}`,
  );
  return null;
}

/** It leaves the second factor in place, so a mailbox alone opens no account that has one. */
export async function resetPassword(
  { database, runner }: Platform,
  token: string,
  newPassword: string,
): Promise<null> {
  const digest = digestOf(token);
  const known = await database.owner
    .selectFrom('challenges')
    .select(['tenantId', 'userId'])
    .where((where) => where.and({ digest, purpose: 'reset' }))
    .executeTakeFirst();
  if (!known) throw accountRefusals.linkNotValid();
  const passwordHash = await hashPassword(newPassword);
  return runner.runAsSystem(known.tenantId, 'reset password', async (context) => {
    const account = await lockAccount(context, known.userId);
    const challenge = await outstanding(context, account.id, 'reset').executeTakeFirst();
    if (challenge?.digest !== digest || challenge.target !== account.email || !account.active)
      throw accountRefusals.linkNotValid();
    await setPassword(context, account, passwordHash);
    context.changed({ type: PASSWORD_RESET, id: account.id });
    return null;
  });
}
