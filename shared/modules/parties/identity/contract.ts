import { z } from 'zod';
import { endpoint } from '../../../contract/endpoint.js';
import { expectedVersion, text, timeZone } from '../../../contract/fields.js';
import { defineRefusals } from '../../../contract/refusal.js';
import { moment, version } from '../../../contract/reply.js';
import { REQUIRED, rule } from '../../../contract/validation.js';
import { LANGUAGES } from '../../../text/language.js';

export const identityRefusals = defineRefusals({
  wrongCredentials: {
    status: 401,
    text: ["Your password is incorrect or this account doesn't exist.", '密码错误或账户不存在。'],
  },
  tooManyFailures: {
    status: 429,
    text: [
      'Too many failed sign-ins. Try again in {{minutes}} minutes, or use Forgot password.',
      '登录失败次数过多，请在 {{minutes}} 分钟后重试，或使用“忘记密码”。',
    ],
  },
  usernameTaken: { status: 409, text: ['This username is taken.', '该用户名已被使用。'], field: 'username' },
  emailInUse: {
    status: 409,
    text: ['Another account uses this e-mail address.', '该邮箱已被其他账户使用。'],
    field: 'email',
  },
  cannotChangeOwnAccess: {
    status: 422,
    text: ['You cannot change your own access.', '您不能更改自己的权限或状态。'],
  },
  cannotGrant: {
    status: 403,
    text: ['This involves permissions that you do not hold yourself.', '此操作涉及您本人不具备的权限。'],
  },
  wrongRole: {
    status: 422,
    text: ['This role does not fit this kind of user.', '该角色不适用于此类用户。'],
    field: 'roleId',
  },
  lastAdmin: { status: 422, text: ['Your company needs at least 1 Admin.', '公司至少需要 1 名管理员。'] },
  lastAdministrator: {
    status: 422,
    text: ['At least one active Administrator must remain.', '至少须保留一名系统管理员。'],
  },
  emailNotVerified: { status: 422, text: ['Verify your e-mail address first.', '请先验证您的邮箱。'] },
  phoneNotVerified: { status: 422, text: ['Verify your mobile number first.', '请先验证您的手机号码。'] },
  secondFactorNeeded: {
    status: 401,
    text: ['Enter your verification code.', '请输入验证码。'],
    field: 'otp',
  },
  newPasswordNeeded: { status: 401, text: ['Choose a new password to sign in.', '请先设置新密码再登录。'] },
});

export const ROLE_CATEGORIES = ['internal', 'company', 'individual'] as const;
export type RoleCategory = (typeof ROLE_CATEGORIES)[number];

export const FACTORS = ['email', 'sms', 'authApp'] as const;
export type Factor = (typeof FACTORS)[number];

export const emailAddress = z
  .string()
  .trim()
  .toLowerCase()
  .max(200)
  .regex(z.regexes.email, rule('Enter a valid e-mail address', '请输入有效的邮箱地址'))
  .meta({ example: 'name@example.com' });

export const personName = text(100).regex(
  /^\P{Nd}*$/u,
  rule('A name cannot contain digits', '姓名不能包含数字'),
);

export const username = text(60).regex(
  /^[a-zA-Z][a-zA-Z0-9]*([._][a-zA-Z0-9]+)*$/,
  rule(
    'Start with a letter; use letters and digits, with single periods or underscores between them',
    '须以字母开头，仅含字母和数字，中间可用单个句点或下划线',
  ),
);

export const PASSWORD_RULES = [
  { pattern: /^.{8,}$/su, message: rule('At least 8 characters', '至少 8 个字符') },
  { pattern: /[A-Z]/, message: rule('An uppercase letter', '一个大写字母') },
  { pattern: /[a-z]/, message: rule('A lowercase letter', '一个小写字母') },
  { pattern: /\d/, message: rule('A number', '一个数字') },
  { pattern: /[^A-Za-z0-9\s]/, message: rule('A symbol', '一个符号') },
];

export const newPassword = z
  .string()
  .max(200)
  .refine(
    (password) => PASSWORD_RULES.every(({ pattern }) => pattern.test(password)),
    rule(
      'Use at least 8 characters, with an uppercase letter, a lowercase letter, a number and a symbol',
      '至少 8 个字符，须包含大写字母、小写字母、数字和符号',
    ),
  )
  .regex(/^\S*$/, rule('Leave out spaces', '不能包含空格'))
  .meta({ example: 'Example-pass-1' });

export const password = z.string().min(1, REQUIRED).max(200);

/** A verified e-mail address serves as the username too. */
export const credentials = z.object({ username: text(200), password });

export const secondStep = {
  otp: text(40).optional(),
  type: z
    .enum([...FACTORS, 'recoveryCode'])
    .optional()
    .meta({ description: 'Where `otp` came from. The default factor, if left out' }),
};

export const tokens = z.object({
  idToken: z.string(),
  accessToken: z.string(),
  refreshToken: z.string(),
  expire: z.number().meta({ description: 'Seconds until the id token expires' }),
});
export type Tokens = z.output<typeof tokens>;

/** A frozen company is merely inactive to its own people. */
const membership = z.object({
  id: z.string(),
  name: z.string(),
  category: z.enum(['enterprise', 'individual']),
  status: z.enum(['active', 'inactive', 'pendingActivation', 'pendingApproval']),
});

export const profile = z.object({
  id: z.string(),
  tenantId: z.string(),
  username: z.string(),
  name: z.string(),
  email: z.string(),
  emailVerified: z.boolean(),
  /** Only ever a verified number. */
  phone: z.string().nullable(),
  passwordChangedAt: moment,
  language: z.enum(LANGUAGES),
  timeZone: z.string(),
  /** Of the name, language and time zone. */
  version,
  role: z.object({
    name: z.string(),
    category: z.enum(ROLE_CATEGORIES),
    isCustomer: z.boolean(),
  }),
  company: membership.nullable(),
  /** Those that the user can switch to. */
  companies: z.array(membership),
  /** The names of the companies whose Admins have yet to admit the user. */
  awaitedCompanies: z.array(z.string()),
  /** The names of those that have suspended the user. */
  suspendedFrom: z.array(z.string()),
  /** An employee of another tenant, whose password and second factors are kept there. */
  isVisitor: z.boolean(),
  /** An employee who must set up an authenticator, and holds no permission until then. */
  mustEnrol: z.boolean(),
  permissions: z.array(z.string()),
});
export type Profile = z.output<typeof profile>;

export const signIn = endpoint({
  method: 'POST',
  path: 'tenant/v3/users/login',
  summary: 'Sign in',
  access: 'public',
  body: credentials.extend(secondStep),
  reply: tokens,
  refusals: [
    identityRefusals.wrongCredentials,
    identityRefusals.tooManyFailures,
    identityRefusals.secondFactorNeeded,
    identityRefusals.newPasswordNeeded,
  ],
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
  beforeEnrolment: true,
  reply: z.null(),
});

export const getProfile = endpoint({
  method: 'GET',
  path: 'user/v2/users/profile',
  summary: 'The signed-in user and their permissions',
  access: 'signedIn',
  beforeEnrolment: true,
  reply: profile,
});

export const updateProfile = endpoint({
  method: 'PUT',
  path: 'tenant/users/profile',
  summary: 'Change your name, language or time zone',
  access: 'signedIn',
  body: z.object({
    name: personName.optional(),
    language: z.enum(LANGUAGES).optional(),
    timeZone: timeZone.optional(),
    expectedVersion,
  }),
  reply: profile,
});
