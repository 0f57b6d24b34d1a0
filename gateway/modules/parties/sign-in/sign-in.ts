import { accountRefusals } from '#shared/modules/parties/sign-in/refusals';
import type { Refusal } from '#shared/contract/refusal';
import type { BodyOf } from '#shared/contract/endpoint';
import {
  identityRefusals,
  newPassword,
  type Factor,
  type signIn as signInCall,
  type Tokens,
} from '#shared/modules/parties/identity/contract';
import { SYSTEM } from '#gateway/platform/actor';
import { writeAudit } from '#gateway/platform/commands/audit';
import type { CommandContext } from '#gateway/platform/commands/context';
import type { Runner } from '#gateway/platform/commands/runner';
import type { Visit } from '#gateway/platform/http/route';
import {
  accountNamed,
  actorOf,
  hashPassword,
  isPasswordRight,
  lockAccount,
  startSession,
  type Account,
  type IdTokens,
} from '../identity/index.js';
import { afterCommit, requireAllowance, restoreAllowance, spendAllowance } from './attempts.js';
import { setPassword } from './passwords.js';
import { factorsAtSignIn, passesFactor, sendFactorCode } from './second-factors.js';
import type { SingleSignOn } from './single-sign-on.js';
import type { Vault } from '#gateway/platform/vault';

export interface Keeper {
  readonly runner: Runner;
  readonly idTokens: IdTokens;
  readonly vault: Vault;
  readonly singleSignOn: SingleSignOn;
}

type Attempt = BodyOf<typeof signInCall>;

const ACTION = 'sign in';

/**
 * Runs a command as the owner of the password. Failures are counted by the name typed, whether or not it exists,
 * so that a lock-out reveals nothing.
 */
async function withPassword<Result>(
  { runner, singleSignOn }: Keeper,
  { tenantId, address }: Visit,
  { username: typed, password }: Attempt,
  command: (context: CommandContext, account: Account) => Promise<Result>,
): Promise<Result> {
  const username = typed.toLowerCase();
  const account = await runner.read(tenantId, SYSTEM, async (context) => {
    await requireAllowance(context, 'wrongPassword', username);
    const found = await accountNamed(context, username);
    const hasLapsed = (found?.temporaryPasswordUntil ?? Infinity) <= context.now;
    return found?.active && !hasLapsed ? found : undefined;
  });

  // Hashing is slow, so it happens between transactions. Guesses made meanwhile are counted again below.
  const isRight = await isPasswordRight(password, account?.passwordHash ?? undefined);
  const actor =
    isRight && account && (await runner.read(tenantId, SYSTEM, (context) => actorOf(context, account)));
  if (!actor) {
    await runner.runAsSystem(tenantId, ACTION, (context) =>
      spendAllowance(context, 'wrongPassword', username),
    );
    // People type their password into the wrong box, and the log is kept for good.
    const mayBePassword = !account && newPassword.safeParse(typed).success;
    await runner.audit(tenantId, {
      actor: { id: account?.id ?? null, name: mayBePassword ? 'Unknown' : username },
      action: ACTION,
      outcome: 'denied',
      details: { address },
    });
    throw identityRefusals.wrongCredentials();
  }

  return runner.run({ tenantId, actor, action: ACTION }, async (context) => {
    const current = await lockAccount(context, account.id);
    await requireAllowance(context, 'wrongPassword', username);
    if (current.passwordHash !== account.passwordHash) throw identityRefusals.wrongCredentials();
    await singleSignOn.requirePasswordAllowed(context, current);
    return command(context, current);
  });
}

function maskedAddressOf({ email, phone }: Account, factor: Factor): string | null {
  if (factor === 'authApp') return null;
  return factor === 'sms' ? `•••• ${phone?.slice(-3)}` : email.replace(/(?<=.).*(?=@)/, '•••');
}

export function prepareSignIn(keeper: Keeper, visit: Visit, attempt: Attempt) {
  return withPassword(keeper, visit, attempt, async (context, account) => ({
    newPasswordNeeded: account.temporaryPasswordUntil !== null,
    factors: (await factorsAtSignIn(context, account)).map((type) => ({
      type,
      sendsTo: maskedAddressOf(account, type),
    })),
  }));
}

export function sendSignInCode(keeper: Keeper, visit: Visit, attempt: Attempt & { type: 'email' | 'sms' }) {
  return withPassword(keeper, visit, attempt, async (context, account) => {
    if (!(await factorsAtSignIn(context, account)).includes(attempt.type))
      throw accountRefusals.factorNotSetUp();
    await sendFactorCode(context, keeper.vault, account, 'signIn', attempt.type);
    return null;
  });
}

async function refusalAtSecondStep(
  context: CommandContext,
  vault: Vault,
  account: Account,
  { otp, type }: Attempt,
): Promise<Refusal | undefined> {
  const factors = await factorsAtSignIn(context, account);
  const [byDefault] = factors;
  if (byDefault === undefined) return undefined;
  if (otp === undefined) throw identityRefusals.secondFactorNeeded();
  if (type && type !== 'recoveryCode' && !factors.includes(type)) throw accountRefusals.factorNotSetUp();

  await requireAllowance(context, 'wrongSecondFactor', account.id);
  if (await passesFactor(context, vault, account, type ?? byDefault, otp)) return undefined;
  await spendAllowance(context, 'wrongSecondFactor', account.id);
  await writeAudit(context.tx, {
    at: context.now,
    actor: account,
    action: ACTION,
    outcome: 'denied',
    details: { secondFactor: type ?? byDefault },
  });
  return accountRefusals.wrongCode();
}

export async function signIn(
  keeper: Keeper,
  visit: Visit,
  attempt: Attempt & { newPassword?: string },
): Promise<Tokens> {
  const { idTokens, vault } = keeper;
  if (attempt.newPassword === attempt.password) throw accountRefusals.samePassword();
  const newHash = attempt.newPassword && (await hashPassword(attempt.newPassword));
  return afterCommit(
    withPassword(keeper, visit, attempt, async (context, account) => {
      if (account.temporaryPasswordUntil !== null && !newHash) throw identityRefusals.newPasswordNeeded();
      const refusal = await refusalAtSecondStep(context, vault, account, attempt);
      if (refusal) return refusal;
      if (newHash) await setPassword(context, account, newHash);
      await restoreAllowance(context, 'wrongPassword', [attempt.username.toLowerCase()]);
      return startSession(context, idTokens, account, visit);
    }),
  );
}
