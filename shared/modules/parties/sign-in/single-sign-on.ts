import { z } from 'zod';
import { endpoint } from '../../../contract/endpoint.js';
import { text } from '../../../contract/fields.js';
import { defineRefusals } from '../../../contract/refusal.js';
import { tokens } from '../identity/contract.js';

/** The page of the staff app to which the provider sends people back. */
export const RETURN_PATH = '/single-sign-on';

export const singleSignOnRefusals = defineRefusals({
  noSingleSignOn: { status: 422, text: ['Single sign-on is not set up.', '尚未设置单点登录。'] },
  identityProviderAway: {
    status: 503,
    text: [
      '{{provider}} could not be used. An administrator can see why under Integrations.',
      '暂时无法使用 {{provider}}，管理员可在集成页面查看原因。',
    ],
  },
  singleSignOnFailed: {
    status: 401,
    text: [
      '{{provider}} did not confirm this sign-in, or it took too long. Start again.',
      '{{provider}} 未确认此次登录，或已超时，请重新开始。',
    ],
  },
  providerAskedNoFactor: {
    status: 401,
    text: [
      '{{provider}} did not say that it checked a second factor. Ask an administrator to require one there.',
      '{{provider}} 未表明已进行两步验证，请联系管理员开启。',
    ],
  },
  noEmployeeAtProvider: {
    status: 401,
    text: [
      'No active employee matches this {{provider}} account by a verified e-mail address.',
      '没有在职员工通过已验证的邮箱与此 {{provider}} 账户匹配。',
    ],
  },
  providerWasOnlyFactor: {
    status: 401,
    text: [
      'Single sign-on was your only second factor, and it is off. Ask an administrator to reset your second factors.',
      '单点登录是您唯一的两步验证方式，但已关闭。请联系管理员重置。',
    ],
  },
  useSingleSignOn: { status: 401, text: ['Sign in with {{provider}}.', '请通过 {{provider}} 登录。'] },
});

const {
  noSingleSignOn,
  identityProviderAway,
  singleSignOnFailed,
  providerAskedNoFactor,
  noEmployeeAtProvider,
} = singleSignOnRefusals;

export const getSingleSignOn = endpoint({
  method: 'GET',
  path: 'tenant/users/sso',
  summary: "The name of the identity provider with which this tenant's staff can sign in",
  access: 'public',
  reply: z.object({ provider: z.string().nullable() }),
});

export const startSingleSignOn = endpoint({
  method: 'POST',
  path: 'tenant/users/sso/start',
  summary: 'Start a sign-in at the identity provider. Keep `attempt`, and send the browser to `url`',
  access: 'public',
  reply: z.object({ url: z.string(), attempt: z.string() }),
  refusals: [noSingleSignOn, identityProviderAway],
});

export const finishSingleSignOn = endpoint({
  method: 'POST',
  path: 'tenant/users/sso/finish',
  summary: 'Sign in with what the identity provider sent the browser back with, within 10 minutes',
  access: 'public',
  body: z.object({
    attempt: text(2000),
    answer: text(10_000).meta({ description: 'The query string of the page that it returned to' }),
  }),
  reply: tokens,
  refusals: [
    noSingleSignOn,
    identityProviderAway,
    singleSignOnFailed,
    providerAskedNoFactor,
    noEmployeeAtProvider,
  ],
});
