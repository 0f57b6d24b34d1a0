import { randomInt } from 'node:crypto';
import { renderSVG } from 'uqr';
import { accountRefusals } from '#shared/modules/parties/sign-in/refusals';
import { Refusal } from '#shared/contract/refusal';
import { FACTORS, identityRefusals, type Factor } from '#shared/modules/parties/identity/contract';
import { compact } from '#shared/identifiers/check';
import type { TenantSettings } from '#shared/catalogue/settings';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { endSessions, type Account } from '../identity/index.js';
import { tenantOf } from '../tenants/index.js';
import { answerChallenge, answerCode, openChallenge, sendCode } from './challenges.js';
import { byMail, sendMessage } from './messages.js';
import type { Purpose, SecondFactor } from './store.js';
import { authAppUri, newAuthAppSecret, stepOfCode } from './totp.js';
import type { Vault } from '#gateway/platform/vault';
import { FACTORS_CHANGED, RECOVERY_CODE_USED } from './wording.js';

const RECOVERY_CODES = 10;
const READABLE = '23456789BCDFGHJKMNPQRSTVWXYZ';

/** Such as `7K3M9-QXB2D`: 48 bits that can be read aloud. */
export function newReadableCode(): string {
  const group = () => Array.from({ length: 5 }, () => READABLE.charAt(randomInt(READABLE.length))).join('');
  return `${group()}-${group()}`;
}

/** Those that the user has turned on, the default first. */
export function chosenFactors({ tx }: ReadContext, userId: string): Promise<SecondFactor[]> {
  return tx
    .selectFrom('secondFactors')
    .selectAll()
    .where('userId', '=', userId)
    .orderBy('isDefault', 'desc')
    .orderBy('seq')
    .execute();
}

/** Only the demo lets staff in without a second factor. */
export async function policyOf(context: ReadContext): Promise<TenantSettings['mfaRequiredFor']> {
  const { settings, simulated } = await tenantOf(context);
  return settings.mfaRequiredFor === 'nobody' && !simulated ? 'staff' : settings.mfaRequiredFor;
}

export async function isRequiredOf(context: ReadContext, { category }: Account): Promise<boolean> {
  const policy = await policyOf(context);
  return policy === 'everyone' || (policy === 'staff' && category === 'internal');
}

/** A mailbox can also reset the password, so a code sent there is no second factor for staff. */
export async function offeredTo(context: ReadContext, account: Account): Promise<Factor[]> {
  const isStrict = account.category === 'internal' && (await isRequiredOf(context, account));
  return FACTORS.filter((factor) => !isStrict || factor !== 'email');
}

/** A factor that their mailbox does not give. */
export async function hasOwnFactor(context: ReadContext, userId: string): Promise<boolean> {
  return (await chosenFactors(context, userId)).some(({ factor }) => factor !== 'email');
}

/**
 * Those of which signing in needs one. Until an employee has enrolled, a code by e-mail guards the enrolment, if they
 * or their tenant chose such codes. An unverified address may be mistyped, and its account can do nothing yet.
 */
export async function factorsAtSignIn(context: ReadContext, account: Account): Promise<Factor[]> {
  const chosen = (await chosenFactors(context, account.id)).map(({ factor }) => factor);
  const offered = await offeredTo(context, account);
  const counting = chosen.filter((factor) => offered.includes(factor));
  if (chosen.length > 0) return counting.length > 0 ? counting : chosen;

  const isNewEmployee = account.category === 'internal' && account.temporaryPasswordUntil !== null;
  const tenantChose = (await tenantOf(context)).settings.mfaRequiredFor !== 'nobody';
  return tenantChose && !isNewEmployee && account.emailVerified && (await isRequiredOf(context, account))
    ? ['email']
    : [];
}

export function sendFactorCode(
  context: CommandContext,
  vault: Vault,
  account: Account,
  purpose: Purpose,
  channel: 'email' | 'sms',
) {
  if (!account.emailVerified) throw identityRefusals.emailNotVerified();
  const to = channel === 'email' ? account.email : account.phone;
  if (to === null) throw identityRefusals.phoneNotVerified();
  return sendCode(context, vault, account, { purpose, channel, to, target: channel });
}

/** Uses the code up if it is right. */
export async function passesFactor(
  context: CommandContext,
  vault: Vault,
  account: Account,
  type: Factor | 'recoveryCode',
  otp: string,
): Promise<boolean> {
  const { tx, now } = context;
  const [userId, code] = [account.id, compact(otp)];
  if (type === 'recoveryCode') {
    const digest = vault.digest(userId, code);
    const used = await tx
      .deleteFrom('recoveryCodes')
      .where((where) => where.and({ userId, digest }))
      .returning('digest')
      .executeTakeFirst();
    if (used) await sendMessage(context, byMail(account), RECOVERY_CODE_USED);
    return used !== undefined;
  }
  if (type !== 'authApp')
    return !((await answerCode(context, vault, userId, 'signIn', code)) instanceof Refusal);

  const app = (await chosenFactors(context, userId)).find(({ factor }) => factor === type);
  const lastStep = app?.sealedSecret ? stepOfCode(vault.open(app.sealedSecret), code, now) : undefined;
  if (lastStep === undefined || lastStep <= (app?.lastStep ?? 0)) return false;
  await tx
    .updateTable('secondFactors')
    .set({ lastStep })
    .where((where) => where.and({ userId, factor: type }))
    .execute();
  return true;
}

async function announce(context: CommandContext, account: Account, after: object): Promise<void> {
  context.changed({ type: 'user.secondFactorsChanged', id: account.id, after });
  await sendMessage(context, byMail(account), FACTORS_CHANGED);
}

async function replaceRecoveryCodes({ tx }: CommandContext, vault: Vault, userId: string): Promise<string[]> {
  const codes = Array.from({ length: RECOVERY_CODES }, newReadableCode);
  await tx.deleteFrom('recoveryCodes').where('userId', '=', userId).execute();
  await tx
    .insertInto('recoveryCodes')
    .values(codes.map((code) => ({ userId, digest: vault.digest(userId, compact(code)) })))
    .execute();
  return codes;
}

export async function renewRecoveryCodes(context: CommandContext, vault: Vault, account: Account) {
  if ((await chosenFactors(context, account.id)).length === 0) throw accountRefusals.factorNotSetUp();
  await announce(context, account, { renewed: 'recoveryCodes' });
  return { recoveryCodes: await replaceRecoveryCodes(context, vault, account.id) };
}

/** The first factor ends the other sign-ins, which a password alone opened. So does the first beyond their mailbox. */
async function turnOn(
  context: CommandContext,
  vault: Vault,
  account: Account,
  details: Omit<SecondFactor, 'userId' | 'isDefault'>,
  keptSessionId: string,
) {
  const isFirst = (await chosenFactors(context, account.id)).length === 0;
  const isStronger = isFirst || (details.factor !== 'email' && !(await hasOwnFactor(context, account.id)));
  await context.tx
    .insertInto('secondFactors')
    .values({ ...details, userId: account.id, isDefault: isFirst })
    .onConflict((conflict) => conflict.columns(['userId', 'factor']).doUpdateSet(details))
    .execute();
  if (isStronger) await endSessions(context, account.id, { except: keptSessionId });
  await announce(context, account, { turnedOn: details.factor });
  return {
    recoveryCodes:
      isFirst || (isStronger && account.category === 'internal')
        ? await replaceRecoveryCodes(context, vault, account.id)
        : [],
  };
}

export async function finishCodeFactor(
  context: CommandContext,
  vault: Vault,
  account: Account,
  code: string,
  keptSessionId: string,
) {
  const answered = await answerCode(context, vault, account.id, 'codeFactor', code);
  if (answered instanceof Refusal) return answered;
  const factor = answered.target === 'sms' ? 'sms' : 'email';
  return turnOn(context, vault, account, { factor, sealedSecret: null, lastStep: null }, keptSessionId);
}

export async function startAuthApp(context: CommandContext, vault: Vault, account: Account) {
  if (!account.emailVerified) throw identityRefusals.emailNotVerified();
  const secret = newAuthAppSecret();
  await openChallenge(context, {
    userId: account.id,
    purpose: 'authApp',
    target: vault.seal(secret),
    digest: '',
  });
  const uri = authAppUri(secret, (await tenantOf(context)).name, account.username);
  return { secret, uri, qrCode: `data:image/svg+xml;base64,${btoa(renderSVG(uri, { border: 4 }))}` };
}

export async function finishAuthApp(
  context: CommandContext,
  vault: Vault,
  account: Account,
  code: string,
  keptSessionId: string,
) {
  const stepFor = (sealedSecret: string) => stepOfCode(vault.open(sealedSecret), code, context.now) ?? null;
  const answered = await answerChallenge(
    context,
    account.id,
    'authApp',
    ({ target }) => stepFor(target) !== null,
  );
  if (answered instanceof Refusal) return answered;
  const details = {
    factor: 'authApp',
    sealedSecret: answered.target,
    lastStep: stepFor(answered.target),
  } as const;
  return turnOn(context, vault, account, details, keptSessionId);
}

export async function changeFactors(
  context: CommandContext,
  account: Account,
  { defaultType, remove }: { defaultType?: Factor; remove?: Factor },
): Promise<null> {
  const { tx } = context;
  const userId = account.id;
  const chosen = (await chosenFactors(context, userId)).map(({ factor }) => factor);
  const left = chosen.filter((factor) => factor !== remove);
  if ((remove && !chosen.includes(remove)) || (defaultType && !left.includes(defaultType)))
    throw accountRefusals.factorNotSetUp();
  if (!remove && !defaultType) return null;
  const offered = await offeredTo(context, account);
  if (!offered.includes('email') && !left.some((factor) => offered.includes(factor)))
    throw accountRefusals.lastFactorStays();

  const preferred = defaultType ?? left[0];
  if (preferred === undefined) return clearFactors(context, account).then(() => null);
  if (remove)
    await tx
      .deleteFrom('secondFactors')
      .where((where) => where.and({ userId, factor: remove }))
      .execute();
  await tx
    .updateTable('secondFactors')
    .set((row) => ({ isDefault: row('factor', '=', preferred).$castTo<boolean>() }))
    .where('userId', '=', userId)
    .execute();
  await announce(context, account, { defaultType: preferred, turnedOff: remove });
  return null;
}

export async function clearFactors(context: CommandContext, account: Account): Promise<void> {
  for (const table of ['secondFactors', 'recoveryCodes'] as const)
    await context.tx.deleteFrom(table).where('userId', '=', account.id).execute();
  await announce(context, account, { turnedOff: 'all' });
}
