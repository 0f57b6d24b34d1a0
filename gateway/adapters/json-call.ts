import type { z } from 'zod';
import { Outage } from '#gateway/modules/parties/connections/index';
import { fetchInReach, type Reach } from './outbound.js';

const TIMEOUT_MS = 20_000;
const LONGEST_PAUSE_MS = 24 * 3_600_000;

export interface JsonReply {
  readonly status: number;
  readonly ok: boolean;
  /** Undefined when it is empty or not JSON. */
  readonly body: unknown;
  /** Throws unless the body has this shape. */
  as<Schema extends z.ZodType>(schema: Schema): z.output<Schema>;
}

function retryAfterMs({ headers }: Response, now: Date): number {
  const value = headers.get('Retry-After') ?? '';
  const ms = /^\d+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - now.getTime();
  return ms > 0 ? Math.min(ms, LONGEST_PAUSE_MS) : 0;
}

function causeOf(error: unknown): string {
  const cause: unknown = error instanceof Error ? error.cause : undefined;
  return cause instanceof Error && cause.message ? cause.message : 'the request failed';
}

export const urlUnder = (base: string, path: string) => `${base.replace(/\/+$/, '')}/${path}`;

/** Silence, a redirect, a 429 and a 5xx are outages. No error quotes a header or a body, which may hold a token. */
export async function callJson(
  system: string,
  reach: Reach,
  url: string,
  init: RequestInit,
  now: Date,
): Promise<JsonReply> {
  const call = `${init.method ?? 'GET'} ${new URL(url).pathname.replace(/[\da-f-]{36}/g, '{id}')}`;
  try {
    const response = await fetchInReach(reach, url, init, TIMEOUT_MS);
    const [{ status, ok }, body] = [response, await response.json().catch(() => undefined)];
    if (status === 429 || status === 408 || (status >= 300 && status < 400) || status >= 500)
      throw new Outage(`${system} answered ${status} to ${call}`, retryAfterMs(response, now));
    return {
      status,
      ok,
      body,
      as(schema) {
        const result = schema.safeParse(body);
        if (ok && result.success) return result.data;
        throw new Outage(
          ok ? `${system}'s reply to ${call} could not be read` : `${system} answered ${status} to ${call}`,
        );
      },
    };
  } catch (error) {
    throw error instanceof Outage
      ? error
      : new Outage(`Could not reach ${system} for ${call}: ${causeOf(error)}`);
  }
}
