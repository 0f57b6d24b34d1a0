import { Subject } from 'rxjs';
import type { Audience } from '#shared/access/permissions';
import type { Endpoint, InputOf, ReplyOf } from '#shared/contract/endpoint';
import type { Problem } from '#shared/contract/refusal';
import { refreshTokens } from '#shared/modules/parties/identity/contract';
import { getTenantInfo } from '#shared/modules/parties/tenants/contract';
import { say, type Text } from '#shared/text/language';
import type { Credentials } from './credentials';
import { spendOnce } from './refresh-turns';
import { readStored } from './storage';
import { currentLanguage } from './text';

/** `Then` for an endpoint that takes the version that was read, and nothing for any other. */
export type IfVersioned<E extends Endpoint, Then> = E extends { body: { shape: { expectedVersion: object } } }
  ? Then
  : unknown;

export type InputBesidesVersion<E extends Endpoint> = InputOf<E> &
  (E extends { uploads: object } ? { files: readonly File[] } : unknown);

/** Other programs may leave the version out. The console never does. */
export type CallInput<E extends Endpoint> = InputBesidesVersion<E> &
  IfVersioned<E, { body: { expectedVersion: number } }>;

export interface RawInput {
  readonly params?: unknown;
  readonly query?: unknown;
  readonly body?: unknown;
  readonly files?: readonly File[];
  readonly crossTenantId?: string;
  /** It is sent even if the page is closed meanwhile. Browsers allow that for 64 KB. */
  readonly outlivesPage?: boolean;
}

export const DEMO_TENANT_KEY = 'demoTenant';

const TIMEOUT_MS = 30_000;
const DOWNLOAD_TIMEOUT_MS = 20 * 60_000;
const OFFLINE: Text = [
  'Network connection error. Check your connection and try again.',
  '网络连接错误，请检查网络后重试。',
];
const UNEXPECTED: Text = ['Something went wrong. Try again shortly.', '出错了，请稍后重试。'];
const TIMED_OUT: Text = ['The request timed out. It is safe to try again.', '请求超时，您可以放心重试。'];
export const OWN_PROBLEMS = [OFFLINE, UNEXPECTED, TIMED_OUT];

export class ApiError extends Error {
  constructor(readonly problem: Problem) {
    super(problem.detail);
  }
}

/** A status of 0 means that no answer came, so the outcome is unknown. */
export function problemOf(error: unknown): Problem {
  if (error instanceof ApiError) return error.problem;
  const text = error instanceof DOMException && error.name === 'TimeoutError' ? TIMED_OUT : OFFLINE;
  return {
    status: 0,
    code: 'noAnswer',
    title: 'No answer',
    detail: say(text, currentLanguage()),
    errors: {},
  };
}

/** A proxy's own error page is not JSON. */
function problemBeforeGateway({ status, statusText }: Response): Problem {
  return {
    status,
    code: 'unexpected',
    title: statusText,
    detail: say(UNEXPECTED, currentLanguage()),
    errors: {},
  };
}

function urlOf({ path }: Endpoint, { params = {}, query = {}, crossTenantId }: RawInput): string {
  const filled = path.replace(/\{(\w+)\}/g, (_, name: string) =>
    encodeURIComponent((params as Record<string, string>)[name] ?? ''),
  );
  const given = Object.entries({
    ...(query as Record<string, string | string[] | null | undefined>),
    crossTenantId,
  }).filter(([, value]) => value !== undefined && value !== null);
  const search = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return `/api/${filled}${search && '?'}${search}`;
}

function bodyOf({ body, files }: RawInput): BodyInit | undefined {
  if (!files)
    return body === undefined ? undefined : new Blob([JSON.stringify(body)], { type: 'application/json' });
  const form = new FormData();
  for (const [name, value] of Object.entries((body ?? {}) as Record<string, string | undefined>))
    if (value) form.append(name, value);
  for (const file of files) form.append('files', file);
  return form;
}

export function saveFile(content: Blob, name: string): void {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), TIMEOUT_MS);
}

export class Api {
  /** The server no longer accepts this sign-in. */
  readonly rejected$ = new Subject<void>();
  readonly tokenRenewed$ = new Subject<void>();

  constructor(private readonly credentials: Credentials) {}

  async call<E extends Endpoint, For extends Audience = 'client'>(
    endpoint: E,
    input: CallInput<E>,
    idempotencyKey?: string,
  ): Promise<ReplyOf<E, For>> {
    const response = await this.send(endpoint, input, idempotencyKey);
    return ((await response.json()) as { data: ReplyOf<E, For> }).data;
  }

  async download<E extends Endpoint>(endpoint: E, input: CallInput<E>, name: string): Promise<void> {
    saveFile(await (await this.send(endpoint, input)).blob(), name);
  }

  /** An id token that is good for at least this long. A refresh token works once, so tabs take turns to use it. */
  async idToken(goodForMs = TIMEOUT_MS): Promise<string | undefined> {
    const { credentials } = this;
    const isDue = () => (credentials.tokens?.expiresAtMs ?? Infinity) - Date.now() < goodForMs;
    if (isDue()) {
      await spendOnce(
        () => (isDue() ? credentials.tokens?.refreshToken : undefined),
        async (refreshToken) => credentials.renew(await this.call(refreshTokens, { body: { refreshToken } })),
      );
      this.tokenRenewed$.next();
    }
    return credentials.tokens?.idToken;
  }

  private async send(endpoint: Endpoint, input: RawInput, idempotencyKey?: string): Promise<Response> {
    const signIn = this.credentials.key;
    const headers = new Headers({ 'Accept-Language': currentLanguage() });
    const demoTenant = readStored<string>(sessionStorage, DEMO_TENANT_KEY);
    const namesUser = endpoint.access !== 'public' || (endpoint === getTenantInfo && this.credentials.tokens);
    if (namesUser) headers.set('Authorization', `Bearer ${await this.idToken()}`);
    if (demoTenant) headers.set('X-Tenant', demoTenant);
    if (idempotencyKey) headers.set('Idempotency-Key', idempotencyKey);

    const body = bodyOf(input);
    const response = await fetch(urlOf(endpoint, input), {
      method: endpoint.method,
      headers,
      body,
      keepalive: input.outlivesPage && body instanceof Blob && body.size < 60_000,
      signal: AbortSignal.timeout(endpoint.reply === 'file' ? DOWNLOAD_TIMEOUT_MS : TIMEOUT_MS),
    });
    if (response.ok) return response;
    const problem = (await response.json().catch(() => problemBeforeGateway(response))) as Problem;
    // A late answer about an earlier sign-in says nothing of the one that has replaced it.
    if (problem.code === 'notSignedIn' && signIn === this.credentials.key) this.rejected$.next();
    throw new ApiError(problem);
  }
}
