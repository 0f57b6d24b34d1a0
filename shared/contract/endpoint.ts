import type { z } from 'zod';
import type { Access, Audience } from '../access/permissions.js';
import type { RefusalKind } from './refusal.js';
import type { ReplyFor, ReplySchema } from './reply.js';

/** One REST call. It drives mounting, the permission check, validation, OpenAPI and the console's `call`. */
export interface Endpoint {
  readonly method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  /** Below `/api/`, with parameters in braces: `trade/conversions/{id}`. */
  readonly path: string;
  readonly summary: string;
  readonly access: Access;
  /** An employee who has yet to set up a second factor may call it, and nothing else. */
  readonly beforeEnrolment?: true;
  readonly params?: z.ZodObject;
  readonly query?: z.ZodObject;
  readonly body?: z.ZodType;
  /** The file types accepted in the multipart field `files`. */
  readonly uploads?: readonly string[];
  /** Where they differ from the usual ones. */
  readonly uploadLimits?: { readonly megabytes: number; readonly files: number };
  /** `file` answers with a download instead of JSON. */
  readonly reply: ReplySchema | 'file';
  /** The reply is one page of `reply` rows. */
  readonly paged?: true;
  readonly refusals?: readonly RefusalKind[];
}

export function endpoint<const Contract extends Endpoint>(contract: Contract): Contract {
  return contract;
}

export function isEndpoint(value: unknown): value is Endpoint {
  return typeof value === 'object' && value !== null && 'method' in value && 'path' in value;
}

export function nameOf({ method, path }: Endpoint): string {
  return `${method} ${path}`;
}

type Part = 'params' | 'query' | 'body';
type PartsOf<E extends Endpoint> = { [P in Part]: E extends Record<P, object> ? P : never }[Part];

/** What a caller passes. */
export type InputOf<E extends Endpoint> = { [P in PartsOf<E>]: z.input<E[P]> };

/** What a handler receives, after validation. */
export type ParsedInputOf<E extends Endpoint> = { [P in PartsOf<E>]: z.output<E[P]> };
export type BodyOf<E extends Endpoint> = z.output<E['body']>;

export type ReplyOf<E extends Endpoint, For extends Audience = 'client'> = E extends { paged: true }
  ? ReplyFor<E['reply'], For>[]
  : ReplyFor<E['reply'], For>;

export interface Paging {
  /** Pass this as `after` for the next page. It is null on the last one. */
  readonly next: string | null;
  readonly limit: number;
  /** Present when the request had `total=true`. */
  readonly total?: number;
}
