import { z } from 'zod';
import { allowanceOf } from './allow-list.js';
import { OperatorError } from './operator-error.js';

const allowList = z.string().transform((list, context) =>
  (list.match(/[^\s,]+/g) ?? []).flatMap((entry) => {
    const allowance = allowanceOf(entry);
    if (!allowance)
      context.addIssue(`"${entry}" is not like sftp.bank.internal:22, 10.8.0.0/16 or [fd00::]/8:443`);
    return allowance ?? [];
  }),
);

const settings = z.object({
  PORT: z.coerce.number().int().min(0).max(65_535).default(3000),
  HOST: z.string().default('127.0.0.1'),
  METRICS_PORT: z.coerce.number().int().min(1).max(65_535).optional(),
  DATA_DIR: z.string().optional(),
  DATABASE_URL: z
    .string()
    .regex(/^postgres(ql)?:\/\//, 'must start with postgres://')
    .optional(),
  REDIS_URL: z.url({ protocol: /^rediss?$/, error: 'must be a redis:// or rediss:// URL' }).optional(),
  SMTP_URL: z.url({ protocol: /^smtps?$/, error: 'must be an smtp:// or smtps:// URL' }).optional(),
  PUBLIC_URL: z.url({ protocol: /^https?$/, error: 'must be an http:// or https:// URL' }).optional(),
  SMS_URL: z
    .url({ protocol: /^https?$/, error: 'must be an https:// URL', abort: true })
    .regex(
      /^https?:\/\/[^:@/]+:[^@/]+@/,
      'must hold the account and its token, as https://ACCOUNT:TOKEN@host',
    )
    .optional(),
  SMS_FROM: z.string().optional(),
  SECRETS_KEY: z.string().min(32, 'must have at least 32 characters').optional(),
  SECRETS_KEY_FILE: z.string().optional(),
  SECRETS_KEY_PREVIOUS: z.string().optional(),
  FIX_SESSIONS: z.string().optional(),
  RATE_PUSH_TOKENS: z
    .string()
    .regex(
      /^[\w-]{1,40}:[^,\s]{32,}(,[\w-]{1,40}:[^,\s]{32,})*$/,
      'must be NAME:TOKEN pairs with commas between, each token of 32 characters or more',
    )
    .optional(),
  ECB_DAILY_URL: z.url({ protocol: /^https?$/, error: 'must be an https:// URL' }).optional(),
  ECB_HISTORY_URL: z.url({ protocol: /^https?$/, error: 'must be an https:// URL' }).optional(),
  MARKET_RECORD_DAYS: z.coerce.number().int().min(1).max(36_500).default(2557),
  TRUSTED_PROXIES: z.coerce.number().int().min(0).default(0),
  ALLOWED_PRIVATE_HOSTS: allowList.default([]),
  PRIVATE_LIST_DOWNLOADS: z.enum(['on', 'off']).default('off'),
  PRIVATE_WEBHOOKS: z.enum(['on', 'off']).default('off'),
  WORK_JOBS: z.enum(['on', 'off']).default('on'),
  LOG_LEVEL: z.enum(['silent', 'error', 'warn', 'info', 'debug']).default('warn'),
  DEMO_ACTIVITY: z.enum(['on', 'off']).default('on'),
});

const consistent = settings
  .refine(({ SMS_URL, SMS_FROM }) => !SMS_URL || SMS_FROM, {
    path: ['SMS_FROM'],
    error: 'is needed with SMS_URL',
  })
  .refine(({ REDIS_URL, DATABASE_URL }) => !REDIS_URL || DATABASE_URL, {
    path: ['DATABASE_URL'],
    error: 'is needed with REDIS_URL, since gateways cannot share the embedded database',
  })
  .refine(({ WORK_JOBS, REDIS_URL }) => WORK_JOBS === 'on' || REDIS_URL, {
    path: ['REDIS_URL'],
    error: 'is needed with WORK_JOBS=off, since workers get their prices through it',
  });

export type Config = z.output<typeof settings>;

/** An empty variable counts as unset. Every bad one is named at once. */
export function readConfig(environment: NodeJS.ProcessEnv): Config {
  const result = consistent.safeParse(
    Object.fromEntries(Object.entries(environment).filter(([, value]) => value)),
  );
  if (result.success) return result.data;
  const problems = result.error.issues.map((issue) => `  ${issue.path.join('.')}: ${issue.message}`);
  throw new OperatorError(`These settings are not valid:\n${problems.join('\n')}`);
}
