import { randomInt } from 'node:crypto';
import { accountRefusals } from '#shared/modules/parties/sign-in/refusals';
import type { Refusal } from '#shared/contract/refusal';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import type { Account } from '../identity/index.js';
import { spendAllowance } from './attempts.js';
import { sendMessage } from './messages.js';
import type { Challenge, Purpose } from './store.js';
import type { Vault } from '#gateway/platform/vault';
import { CODE } from './wording.js';

export const LIFETIME_MINUTES: Record<Purpose, number> = {
  email: 60,
  reset: 60,
  phone: 10,
  signIn: 10,
  codeFactor: 10,
  authApp: 5,
};
const MAX_GUESSES = 5;

/** It replaces the one that was outstanding for the purpose. */
export async function openChallenge(
  { tx, now }: CommandContext,
  challenge: Pick<Challenge, 'userId' | 'purpose' | 'target' | 'digest'>,
): Promise<void> {
  const row = {
    ...challenge,
    guesses: 0,
    expiresAt: new Date(now.getTime() + LIFETIME_MINUTES[challenge.purpose] * 60_000),
  };
  await tx
    .insertInto('challenges')
    .values(row)
    .onConflict((conflict) => conflict.columns(['userId', 'purpose']).doUpdateSet(row))
    .execute();
}

export function outstanding({ tx, now }: ReadContext, userId: string, purpose: Purpose) {
  return tx
    .selectFrom('challenges')
    .selectAll()
    .where((where) => where.and({ userId, purpose }))
    .where('expiresAt', '>', now)
    .where('guesses', '<', MAX_GUESSES);
}

/** A right answer uses the challenge up, and a wrong one is counted. Pass a refusal on to `afterCommit`. */
export async function answerChallenge(
  context: CommandContext,
  userId: string,
  purpose: Purpose,
  isRight: (challenge: Challenge) => boolean,
): Promise<Challenge | Refusal> {
  const { tx } = context;
  const challenge = await outstanding(context, userId, purpose).forUpdate().executeTakeFirst();
  if (!challenge) return accountRefusals.codeExpired();
  if (!isRight(challenge)) {
    await tx
      .updateTable('challenges')
      .set({ guesses: challenge.guesses + 1 })
      .where((where) => where.and({ userId, purpose }))
      .execute();
    return accountRefusals.wrongCode();
  }
  await tx
    .deleteFrom('challenges')
    .where((where) => where.and({ userId, purpose }))
    .execute();
  return challenge;
}

export function answerCode(
  context: CommandContext,
  vault: Vault,
  userId: string,
  purpose: Purpose,
  code: string,
) {
  return answerChallenge(context, userId, purpose, ({ digest }) => digest === vault.digest(userId, code));
}

interface Delivery {
  readonly purpose: Purpose;
  readonly channel: 'email' | 'sms';
  readonly to: string;
  readonly target?: string;
}

const newCode = () => String(randomInt(1_000_000)).padStart(6, '0');

export async function sendCode(
  context: CommandContext,
  vault: Vault,
  { id: userId, language }: Account,
  { purpose, channel, to, target = to }: Delivery,
): Promise<{ sentTo: string }> {
  await spendAllowance(context, 'codeSent', userId);
  const code = newCode();
  await openChallenge(context, { userId, purpose, target, digest: vault.digest(userId, code) });
  await sendMessage(context, { channel, to, language }, CODE, { code, minutes: LIFETIME_MINUTES[purpose] });
  return { sentTo: to };
}

/** Whatever was sent under an old password or to an old address stops working. */
export async function dropChallenges({ tx }: CommandContext, userId: string): Promise<void> {
  await tx.deleteFrom('challenges').where('userId', '=', userId).execute();
}
