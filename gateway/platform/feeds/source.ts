import type { Expression } from 'kysely';
import type { Audience } from '#shared/access/permissions';
import type { Sight } from '#shared/access/sight';
import type { Feed, ParsedFilterOf, RowOf } from '#shared/contract/feed';
import type { User } from '../actor.js';
import type { WordIndex } from '../db/search.js';
import type { Sql } from '../db/tables.js';
import type { RangeColumns } from './ranges.js';

export interface SourceRecord {
  readonly id: string;
  /** The order of creation. */
  readonly seq: bigint;
}

export interface Confinement {
  /** Equal for viewers whose condition is. */
  readonly key: string;
  /** What the viewer's records must meet. A record is `r`. */
  readonly condition: Expression<boolean>;
}

/** Where a feed's rows come from. Its live feed, its REST list and its single reads all use this one query. */
export interface FeedSource<F extends Feed = Feed, R extends SourceRecord = SourceRecord> {
  readonly feed: F;
  /**
   * Whose records these are. The platform confines a client to its own `companyId`, and anyone to their own
   * `userId`, so a query cannot forget to. Clients get nothing from a `tenant` feed.
   */
  readonly scope: 'company' | 'user' | 'tenant';
  /** The topics of the events that change it, or the whole types of those that do where few of a topic's can. */
  readonly topics: readonly string[];
  /** The rows are totals, so an event's id names none of them and any event reloads them all. */
  readonly totals?: true;
  /** Sort keys besides `creationTime`, each with its column, which must not be null. */
  readonly sorts?: Partial<Record<Audience, Readonly<Record<string, string>>>>;
  /** For a feed whose filter has `ranges`, which the platform then applies. */
  readonly ranges?: RangeColumns;
  /** For a long list whose filter has `search`. The platform then tries only the records that the index gives. */
  readonly wordIndex?: WordIndex;
  /** Some staff may see only a part of the records. */
  readonly confinement?: (viewer: User) => Confinement | undefined;
  /** For a queue: what a record must meet to be in it. A page can still follow one that has left. */
  readonly listedWhile?: Expression<boolean>;
  /** For records whose id is worked out from their `seq`, and so is in no index. */
  readonly seqOf?: (id: string) => bigint;
  /** `query` reads no clock, market or other state of its own, so its SQL can be kept. It is for the busiest feeds. */
  readonly isPrecompiled?: true;
  /** The matching records, unordered. The platform applies the filter's `id`, `companyId`, `sort` and `limit`. */
  query(tx: Sql, filter: ParsedFilterOf<F>, audience: Audience, sight: Sight): Expression<R>;
  present(record: R, viewer: User): RowOf<F, Audience>;
}

export function feedSource<F extends Feed, R extends SourceRecord>(
  source: FeedSource<F, R>,
): FeedSource<F, R> {
  return source;
}

/** The same sort keys for staff and for clients. */
export function sortsForAll(sorts: Readonly<Record<string, string>>) {
  return { staff: sorts, client: sorts };
}
