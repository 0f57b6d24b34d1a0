import * as contract from '#shared/modules/parties/sign-in/contract';
import * as phones from '#shared/modules/parties/sign-in/phone';
import { accountRefusals } from '#shared/modules/parties/sign-in/refusals';
import * as factors from '#shared/modules/parties/sign-in/second-factors';
import { refusals } from '#shared/contract/refusal';
import { signIn as signInCall } from '#shared/modules/parties/identity/contract';
import type { CommandContext } from '#gateway/platform/commands/context';
import type { Sql } from '#gateway/platform/db/tables';
import { command, confidential, read, unauthenticated, type Route } from '#gateway/platform/http/route';
import type { Platform } from '#gateway/platform/module';
import { accountNamed, companiesOf, endSessions, getAccount, type Account } from '../identity/index.js';
import { spendAllowance } from './attempts.js';
import { outstanding } from './challenges.js';
import { changePassword, onOwnAccount, requestReset, resetPassword, withOwnPassword } from './passwords.js';
import {
  challengeEmail,
  challengePhone,
  register,
  resendEmailCode,
  verifyEmail,
  verifyPhone,
} from './registration.js';
import {
  changeFactors,
  chosenFactors,
  finishAuthApp,
  finishCodeFactor,
  isRequiredOf,
  offeredTo,
  renewRecoveryCodes,
  sendFactorCode,
  startAuthApp,
} from './second-factors.js';
import { accountsAcrossTenants, switchCompany, switchProduct, switchTenant } from './sessions.js';
import { prepareSignIn, sendSignInCode, signIn, type Keeper } from './sign-in.js';

export function signInRoutes(platform: Platform, keeper: Keeper): Route[] {
  const { runner } = platform;
  return [
    unauthenticated(contract.prepareSignIn, (visit, { body }) => prepareSignIn(keeper, visit, body)),
    unauthenticated(contract.sendSignInCode, (visit, { body }) => sendSignInCode(keeper, visit, body)),
    unauthenticated(signInCall, (visit, { body }) => signIn(keeper, visit, body)),
    unauthenticated(contract.signInWithNewPassword, (visit, { body }) => signIn(keeper, visit, body)),
    unauthenticated(contract.requestReset, (visit, { params }) =>
      runner.runAsSystem(visit.tenantId, 'request password reset', (context) =>
        requestReset(context, visit, params.username),
      ),
    ),
    unauthenticated(contract.resetPassword, (_, { body }) =>
      resetPassword(platform, body.token, body.newPassword),
    ),
    confidential(contract.changePassword, (call, { body }) => changePassword(call, body)),
  ];
}

export function registrationRoutes(keeper: Keeper): Route[] {
  const { runner, vault } = keeper;
  return [
    unauthenticated(contract.register, (visit, { body }) => register(keeper, visit, body)),
    unauthenticated(contract.checkField, ({ tenantId, address }, { body }) =>
      runner.runAsSystem(tenantId, 'check username', async (context) => {
        await spendAllowance(context, 'nameCheckFromAddress', address);
        return { available: !(await accountNamed(context, body.username)) };
      }),
    ),
    confidential(contract.sendEmailCode, (call, { body }) =>
      onOwnAccount(call, (context, account) => resendEmailCode(context, vault, account, body.email)),
    ),
    confidential(contract.startEmailChange, (call, { body }) =>
      withOwnPassword(call, body.password, (context, account) =>
        challengeEmail(context, vault, account, body.email),
      ),
    ),
    ...[contract.verifyEmail, contract.finishEmailChange].map((endpoint) =>
      confidential(endpoint, (call, { body }) =>
        onOwnAccount(call, (context, account) => verifyEmail(context, vault, account, body.code)),
      ),
    ),
    read(contract.getEmailChange, async (context) => ({
      sentTo: (await outstanding(context, context.actor.id, 'email').executeTakeFirst())?.target ?? null,
    })),
    confidential(phones.sendPhoneCode, async (call, { body }) => {
      const { phone } = await call.read((context) => getAccount(context, call.actor.id));
      const send = (context: CommandContext, account: Account) =>
        challengePhone(context, vault, account, body.phone);
      return phone === null ? onOwnAccount(call, send) : withOwnPassword(call, body.password, send);
    }),
    confidential(phones.verifyPhone, (call, { body }) =>
      onOwnAccount(call, (context, account) => verifyPhone(context, vault, account, body.code)),
    ),
    read(contract.getVerification, async (context) => {
      const { id, emailVerified, phone } = await getAccount(context, context.actor.id);
      const isApproved = (await companiesOf(context, id)).some(({ status }) => !status.startsWith('pending'));
      return {
        email: emailVerified,
        phone: phone !== null,
        identity: isApproved ? ('verified' as const) : ('unverified' as const),
      };
    }),
  ];
}

export function secondFactorRoutes({ vault }: Keeper): Route[] {
  return [
    read(factors.getSecondFactors, async (context) => {
      const account = await getAccount(context, context.actor.id);
      const chosen = (await chosenFactors(context, account.id)).map(({ factor }) => factor);
      const codes = await context.tx
        .selectFrom('recoveryCodes')
        .select('userId')
        .where('userId', '=', account.id)
        .execute();
      return {
        factors: chosen,
        defaultType: chosen[0] ?? null,
        recoveryCodesLeft: codes.length,
        isRequired: await isRequiredOf(context, account),
        offered: await offeredTo(context, account),
      };
    }),
    confidential(factors.changeSecondFactors, (call, { body: { password, ...changes } }) =>
      withOwnPassword(call, password, (context, account) => changeFactors(context, account, changes)),
    ),
    confidential(factors.startCodeFactor, (call, { body }) =>
      withOwnPassword(call, body.password, async (context, account) => {
        if (!(await offeredTo(context, account)).includes(body.type)) throw accountRefusals.mailIsNoFactor();
        return sendFactorCode(context, vault, account, 'codeFactor', body.type);
      }),
    ),
    confidential(factors.finishCodeFactor, (call, { body }) =>
      onOwnAccount(call, (context, account) =>
        finishCodeFactor(context, vault, account, body.code, call.actor.sessionId),
      ),
    ),
    confidential(factors.startAuthApp, (call, { body }) =>
      withOwnPassword(call, body.password, (context, account) => startAuthApp(context, vault, account)),
    ),
    confidential(factors.finishAuthApp, (call, { body }) =>
      onOwnAccount(call, (context, account) =>
        finishAuthApp(context, vault, account, body.code, call.actor.sessionId),
      ),
    ),
    confidential(factors.renewRecoveryCodes, (call, { body }) =>
      withOwnPassword(call, body.password, (context, account) => renewRecoveryCodes(context, vault, account)),
    ),
  ];
}

export function sessionRoutes(owner: Sql, keeper: Keeper): Route[] {
  return [
    command(contract.endSession, async (context, { params }) => {
      if ((await endSessions(context, context.actor.id, { only: params.id })) === 0)
        throw refusals.notFound();
      return null;
    }),
    command(contract.endOtherSessions, (context) =>
      endSessions(context, context.actor.id, { except: context.actor.sessionId }).then(() => null),
    ),
    command(contract.switchCompany, (context, { params }) => switchCompany(context, params.id)),
    command(contract.switchProduct, (context, { body }) => switchProduct(context, body.category)),
    confidential(contract.listMyTenants, ({ actor }) => accountsAcrossTenants(owner, actor)),
    confidential(contract.switchTenant, (call, { body }) => switchTenant(keeper, owner, call, body.tenantId)),
  ];
}
