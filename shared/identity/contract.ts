import { z } from 'zod';
import { endpoint } from '../contract/endpoint.js';
import { text, timeZone } from '../contract/fields.js';
import { defineRefusals } from '../contract/refusal.js';
import { REQUIRED, rule } from '../contract/validation.js';
import { LANGUAGES } from '../text/language.js';

export const identityRefusals = defineRefusals({
  wrongCredentials: {
    status: 401,
    text: ["Your password is incorrect or this account doesn't exist.", '密码错误或账户不存在。'],
  },
  tooManyFailures: {
    status: 429,
    text: [
      'Too many failed sign-ins. Try again in {{minutes}} minutes.',
      '登录失败次数过多，请在 {{minutes}} 分钟后重试。',
    ],
  },
  usernameTaken: { status: 409, text: ['This username is taken.', '该用户名已被使用。'], field: 'username' },
  cannotDeactivateSelf: { status: 422, text: ['You cannot deactivate yourself.', '您不能停用自己的账户。'] },
});

export const username = text(60).regex(
  /^[a-zA-Z][a-zA-Z0-9]*([._][a-zA-Z0-9]+)*$/,
  rule(
    'Start with a letter; use letters and digits, with single periods or underscores between them',
    '须以字母开头，仅含字母和数字，中间可用单个句点或下划线',
  ),
);

export const newPassword = z
  .string()
  .max(200)
  .min(8, rule('Use at least 8 characters', '至少 8 个字符'))
  .regex(/[A-Z]/, rule('Include an uppercase letter', '须包含大写字母'))
  .regex(/[a-z]/, rule('Include a lowercase letter', '须包含小写字母'))
  .regex(/\d/, rule('Include a number', '须包含数字'))
  .regex(/[^A-Za-z0-9\s]/, rule('Include a symbol', '须包含符号'))
  .regex(/^\S*$/, rule('Leave out spaces', '不能包含空格'));

export const tokens = z.object({
  idToken: z.string(),
  accessToken: z.string(),
  refreshToken: z.string(),
  expire: z.number().meta({ description: 'Seconds until the id token expires' }),
});
export type Tokens = z.output<typeof tokens>;

export const profile = z.object({
  id: z.string(),
  tenantId: z.string(),
  username: z.string(),
  name: z.string(),
  email: z.string(),
  language: z.enum(LANGUAGES),
  timeZone: z.string(),
  role: z.object({
    name: z.string(),
    category: z.enum(['internal', 'company', 'individual']),
    isCustomer: z.boolean(),
  }),
  company: z.object({ id: z.string(), name: z.string() }).nullable(),
  permissions: z.array(z.string()),
});
export type Profile = z.output<typeof profile>;

export const signIn = endpoint({
  method: 'POST',
  path: 'tenant/v3/users/login',
  summary: 'Sign in',
  access: 'public',
  body: z.object({ username: text(100), password: z.string().min(1, REQUIRED).max(200) }),
  reply: tokens,
  refusals: [identityRefusals.wrongCredentials, identityRefusals.tooManyFailures],
});

export const refreshTokens = endpoint({
  method: 'POST',
  path: 'tenant/users/refreshtoken',
  summary: 'Swap a refresh token for new tokens. Using one twice ends its sign-in',
  access: 'public',
  body: z.object({ refreshToken: text(200) }),
  reply: tokens,
});

export const signOut = endpoint({
  method: 'POST',
  path: 'tenant/users/logout',
  summary: 'End this sign-in, with its tokens and sockets',
  access: 'signedIn',
  reply: z.null(),
});

export const getProfile = endpoint({
  method: 'GET',
  path: 'user/v2/users/profile',
  summary: 'The signed-in user and their permissions',
  access: 'signedIn',
  reply: profile,
});

export const updateProfile = endpoint({
  method: 'PUT',
  path: 'tenant/users/profile',
  summary: 'Change your language or time zone',
  access: 'signedIn',
  body: z.object({ language: z.enum(LANGUAGES).optional(), timeZone: timeZone.optional() }),
  reply: profile,
});
