import { say, type Language, type Text, type TextValues } from '../text/language.js';

type RefusalStatus = 400 | 401 | 403 | 404 | 409 | 413 | 422 | 429 | 503;

interface RefusalRule {
  readonly status: RefusalStatus;
  readonly text: Text;
  /** The input field that the person should change. */
  readonly field?: string;
}

/** An expected "no". Throwing one rolls the command back and answers with its code and text. */
export class Refusal extends Error {
  constructor(
    readonly code: string,
    readonly rule: RefusalRule,
    readonly values: TextValues = {},
  ) {
    super(say(rule.text, 'en-AU', values));
  }
}

export interface RefusalKind {
  (values?: TextValues): Refusal;
  readonly code: string;
  readonly rule: RefusalRule;
}

/** Each key becomes the stable `code` of its refusal. */
export function defineRefusals<Code extends string>(
  rules: Record<Code, RefusalRule>,
): Record<Code, RefusalKind> {
  const kinds = Object.entries<RefusalRule>(rules).map(([code, rule]) => [
    code,
    Object.assign((values?: TextValues) => new Refusal(code, rule, values), { code, rule }),
  ]);
  return Object.fromEntries(kinds) as Record<Code, RefusalKind>;
}

/** The refusal that a check ends in, if it does, for a caller that reports it or has another way. */
export async function refusalIn(check: Promise<unknown>): Promise<Refusal | undefined> {
  try {
    await check;
    return undefined;
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

/** A refusal as a preview gives it. */
export const foretold = (refusal: Refusal | undefined, language: Language) =>
  refusal ? { code: refusal.code, detail: say(refusal.rule.text, language, refusal.values) } : null;

/** The body of every failed call (RFC 9457). */
export interface Problem {
  readonly status: number;
  readonly code: string;
  readonly title: string;
  readonly detail: string;
  readonly errors: Readonly<Record<string, readonly string[]>>;
}

export const refusals = defineRefusals({
  invalidInput: { status: 400, text: ['Check your input. {{problems}}', '请检查输入。{{problems}}'] },
  unreadableRequest: {
    status: 400,
    text: ['The request could not be read: {{cause}}', '无法读取请求：{{cause}}'],
    field: 'body',
  },
  notSignedIn: { status: 401, text: ['Please sign in again.', '请重新登录。'] },
  noPermission: { status: 403, text: ['No permission.', '没有权限。'] },
  authenticatorNeeded: {
    status: 403,
    text: [
      'Set up an authenticator app first. A password alone opens nothing for staff.',
      '请先设置身份验证器应用。员工不能仅凭密码使用系统。',
    ],
  },
  notFound: { status: 404, text: ['Not found.', '未找到。'] },
  keyReused: {
    status: 409,
    text: ['This Idempotency-Key was already used with different input.', '此幂等键已用于不同的请求内容。'],
  },
  alreadyDone: {
    status: 409,
    text: [
      'The request with this Idempotency-Key was carried out more than 30 days ago, and was not repeated.',
      '使用此幂等键的请求已于 30 多天前执行，不会重复执行。',
    ],
  },
  changedSinceRead: {
    status: 409,
    text: [
      'This has changed since you opened it. Review it and try again.',
      '内容在您打开后已发生变化，请核对后重试。',
    ],
  },
  wrongStatus: {
    status: 409,
    text: [
      '{{reference}} has moved on, so this can no longer be done.',
      '{{reference}} 的当前状态不允许此操作。',
    ],
  },
  tooLarge: { status: 413, text: ['The request is larger than {{limit}}.', '请求大小超过 {{limit}}。'] },
  tooDeep: {
    status: 400,
    text: ['The request is nested more than {{limit}} levels deep.', '请求的嵌套超过 {{limit}} 层。'],
    field: 'body',
  },
  tooManySubscriptions: {
    status: 422,
    text: ['One connection can hold {{limit}} subscriptions.', '每个连接最多 {{limit}} 个订阅。'],
  },
  tooFast: {
    status: 429,
    text: [
      'Too many requests. Try again in {{seconds}} seconds.',
      '请求过于频繁，请在 {{seconds}} 秒后重试。',
    ],
  },
  databaseAway: {
    status: 503,
    text: [
      'The service lost its database for a moment. Check whether it took effect before you try again.',
      '服务与数据库的连接暂时中断。重试前请先确认操作是否已生效。',
    ],
  },
  diskFull: {
    status: 503,
    text: [
      "The service cannot save anything, because its database's disk is full. Try again later.",
      '数据库的磁盘已满，服务暂时无法保存任何内容，请稍后重试。',
    ],
  },
  databaseReadOnly: {
    status: 503,
    text: [
      'The service cannot save anything, because its database is read-only. Try again later.',
      '数据库处于只读状态，服务暂时无法保存任何内容，请稍后重试。',
    ],
  },
  clockInDoubt: {
    status: 503,
    text: [
      'The service is paused, because its clock may be wrong. Nothing was done. Try again later.',
      '服务的时钟可能有误，业务已暂停，本次操作未执行，请稍后重试。',
    ],
  },
  notReady: {
    status: 503,
    text: ['The service is starting. Try again shortly.', '服务正在启动，请稍后重试。'],
  },
});
