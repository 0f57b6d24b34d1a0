import { z } from 'zod';
import type { Access, Audience } from '../access/permissions.js';
import type { Endpoint } from './endpoint.js';
import { id, optionalText } from './fields.js';
import type { ReplyFor, ReplySchema } from './reply.js';

/** A live list of records. Its REST list, made by `listEndpoint`, takes the same filter and gives the same rows. */
export interface Feed {
  readonly name: string;
  readonly access: Exclude<Access, 'public'>;
  readonly filter: z.ZodObject;
  readonly row: ReplySchema;
}

export function feed<const Contract extends Feed>(contract: Contract): Contract {
  return contract;
}

export function isFeed(value: unknown): value is Feed {
  return typeof value === 'object' && value !== null && 'filter' in value && 'row' in value;
}

export const DEFAULT_WINDOW_ROWS = 200;
export const MAX_WINDOW_ROWS = 10_000;

/** The filter fields that every record feed has. `sort` is a key, with a leading `-` for descending. */
export function filterOf<Shape extends z.ZodRawShape>(shape: Shape) {
  return z.object({
    id: id.optional(),
    sort: z
      .string()
      .regex(/^-?[a-zA-Z]{1,40}$/)
      .optional(),
    limit: z.coerce.number<number>().int().min(1).max(MAX_WINDOW_ROWS).default(DEFAULT_WINDOW_ROWS),
    ...shape,
  });
}

export const search = optionalText(100).optional();

interface ListEndpoint<F extends Feed> extends Endpoint {
  readonly query: z.ZodObject<F['filter']['shape']>;
  readonly reply: F['row'];
  readonly paged: true;
}

export function listEndpoint<const F extends Feed>(
  source: F,
  path: string,
  summary: string,
): ListEndpoint<F> {
  const query = source.filter.extend({ after: id.optional(), total: z.stringbool().optional() });
  return { method: 'GET', path, summary, access: source.access, query, reply: source.row, paged: true };
}

export type FilterOf<F extends Feed> = z.input<F['filter']>;
export type ParsedFilterOf<F extends Feed> = z.output<F['filter']>;
export type RowOf<F extends Feed, For extends Audience = 'client'> = ReplyFor<F['row'], For> & Row;

export interface Row {
  readonly id: string;
}

export interface Frame<R extends Row = Row> {
  readonly feed: string;
  /** The subscription's `key`, or the feed's name when it gave none. */
  readonly key: string;
  readonly kind: 'snapshot' | 'delta';
  /** A delta's `from` is the previous frame's `to`. Anything else is a gap. */
  readonly from: number;
  readonly to: number;
  readonly upserts: readonly R[];
  readonly removals: readonly string[];
}

export const subscribeRequest = z.object({
  feed: z.string().max(60),
  /** Lets one connection follow the same feed with several filters. */
  key: z.string().max(60).optional(),
  filter: z.record(z.string(), z.unknown()).nullish(),
  /** The `to` of the last frame received, to resume from. */
  cursor: z.int().min(0).nullish(),
  /** Follows another tenant's feed, for staff who are granted that tenant. */
  crossTenantId: z.string().max(60).optional(),
});

export type SubscribeRequest = z.output<typeof subscribeRequest>;
export type SubscribeReply = { ok: true } | { ok: false; code: string; detail: string };
