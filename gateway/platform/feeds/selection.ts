import { sql, type RawBuilder } from 'kysely';
import type { Audience } from '#shared/access/permissions';
import { reachesTo, sightOf, type Sight } from '#shared/access/sight';
import type { Feed, ParsedFilterOf, RowOf } from '#shared/contract/feed';
import type { Ranges } from '#shared/contract/ranges';
import { refusals } from '#shared/contract/refusal';
import type { User } from '../actor.js';
import type { ReadContext } from '../commands/context.js';
import { candidatesWith } from '../db/search.js';
import type { Sql } from '../db/tables.js';
import { precompiled } from '../db/precompiled.js';
import { topicOf, type DomainEvent } from '../events.js';
import { InvalidInput } from '../http/input.js';
import { withinRanges } from './ranges.js';
import type { Confinement, FeedSource, SourceRecord } from './source.js';

interface Window extends Ranges {
  readonly id?: string;
  readonly companyId?: string;
  readonly sort?: string;
  readonly search?: string;
  readonly limit: number;
}

type ById<R> = (tx: Sql, id: string, ...ownerId: string[]) => Promise<R[]>;

/** PostgreSQL keeps its plan for one id, but plans anew for each list, which costs as much as this many reads. */
const MOST_READ_SINGLY = 8;
const MOST_SHAPES = 1000;
const byIdOfShape = new Map<string, unknown>();

/** The records that one kind of viewer gets from a source with one filter. */
export class Selection<F extends Feed = Feed, R extends SourceRecord = SourceRecord> {
  readonly limit: number;
  /** False when changing a record can change its place. */
  readonly inCreationOrder: boolean;
  /** Equal for viewers who may share the query. */
  readonly key: string;
  /** Equal for those of one owner that match the same records, whatever their order and limit. */
  readonly matchKey: string;
  readonly ownerId: string | null;

  private readonly window: Window;
  private readonly audience: Audience;
  private readonly sight: Sight;
  private readonly confinement: Confinement | undefined;
  private readonly sortColumn: string;
  private readonly descending: boolean;
  private byId: ById<R> | undefined;

  constructor(
    readonly source: FeedSource<F, R>,
    viewer: User,
    private readonly filter: ParsedFilterOf<F>,
  ) {
    if (source.scope === 'tenant' && viewer.kind === 'client') throw refusals.noPermission();
    this.window = filter as unknown as Window;
    this.audience = viewer.kind;
    this.sight = sightOf(viewer);
    this.ownerId = source.scope === 'user' ? viewer.id : viewer.companyId;
    this.limit = this.window.limit;
    this.confinement = source.confinement?.(viewer);
    const matched = { ...this.window, limit: undefined, sort: undefined };
    this.matchKey = JSON.stringify([
      source.feed.name,
      this.audience,
      this.sight,
      this.ownerId === null,
      this.confinement?.key,
      matched,
    ]);
    this.key = JSON.stringify([this.matchKey, this.ownerId, this.limit, this.window.sort]);

    const sort = this.window.sort ?? '-creationTime';
    const columns = new Map([
      ['creationTime', 'seq'],
      ...Object.entries(source.sorts?.[this.audience] ?? {}),
    ]);
    const column = columns.get(sort.replace('-', ''));
    if (!column) throw new InvalidInput({ sort: [`Sort by one of: ${[...columns.keys()].join(', ')}`] });
    this.sortColumn = column;
    this.descending = sort.startsWith('-');
    this.inCreationOrder = column === 'seq';
  }

  concerns(event: DomainEvent): boolean {
    if (event.staffOnly && this.audience === 'client') return false;
    if (event.sight && !reachesTo(this.sight, event.sight)) return false;
    const { id } = this.window;
    if (id !== undefined && !this.source.totals && id.toLowerCase() !== event.id.toLowerCase()) return false;
    return (
      this.source.topics.some((each) => each === event.type || each === topicOf(event)) &&
      (this.ownerId === null || event.ownerId === this.ownerId)
    );
  }

  /** The first `limit` records, or those that follow the record `after`. */
  async page(tx: Sql, limit: number, after?: string): Promise<R[]> {
    const following = after === undefined ? sql`` : this.following(tx, after);
    return (
      await sql<R>`select * ${await this.searched(tx)} ${following} ${this.order()} limit ${limit}`.execute(
        tx,
      )
    ).rows;
  }

  /** Every matching record, in order. Each page is a transaction of its own, and starts from the last one's sort key. */
  async *walk(
    read: (query: (tx: Sql) => Promise<R[]>) => Promise<R[]>,
    pageRows: number,
  ): AsyncGenerator<R[]> {
    const key = [...this.sortKey(), sql.ref('r.id')];
    const [direction, beyond] = this.descending ? [sql`desc`, sql`<`] : [sql`asc`, sql`>`];
    let following = sql``;
    for (;;) {
      const records = await read(async (tx) => {
        const query = sql<R>`select r.*, array[${sql.join(key.map((column) => sql`${column}::text`))}] as walk_key
          ${await this.searched(tx)} ${following}
          order by ${sql.join(key.map((column) => sql`${column} ${direction}`))} limit ${pageRows}`;
        return (await query.execute(tx)).rows;
      });
      yield records;
      const last = records[pageRows - 1] as (R & { walkKey: string[] }) | undefined;
      if (!last) return;
      following = sql`and (${sql.join(key)}) ${beyond} (${sql.join(last.walkKey)})`;
    }
  }

  async windowIds(tx: Sql): Promise<string[]> {
    const { rows } =
      await sql<R>`select r.id ${await this.searched(tx)} ${this.order()} limit ${this.limit}`.execute(tx);
    return rows.map((row) => row.id);
  }

  /** The window that these records would fill, for a selection that is `inCreationOrder`. */
  windowAmong(records: readonly R[]): R[] {
    const direction = this.descending ? -1 : 1;
    return records
      .toSorted((one, other) => (one.seq < other.seq ? -direction : direction))
      .slice(0, this.limit);
  }

  async among(tx: Sql, ids: readonly string[]): Promise<R[]> {
    if (ids.length === 0) return [];
    if (this.source.isPrecompiled && ids.length <= MOST_READ_SINGLY) {
      const [byId, owner] = [(this.byId ??= this.precompile()), this.ownerId === null ? [] : [this.ownerId]];
      return (await Promise.all(ids.map((id) => byId(tx, id, ...owner)))).flat();
    }
    const wanted = ids.length === 1 ? sql`${ids[0]}` : sql`any(${ids})`;
    return (await sql<R>`select * ${this.matching(tx)} and r.id = ${wanted}`.execute(tx)).rows;
  }

  async count(tx: Sql): Promise<number> {
    const { rows } = await sql<{
      total: bigint;
    }>`select count(*) as total ${await this.searched(tx)}`.execute(tx);
    return Number(rows[0]?.total);
  }

  private precompile(): ById<R> {
    if (byIdOfShape.size >= MOST_SHAPES) byIdOfShape.clear();
    const byId =
      (byIdOfShape.get(this.matchKey) as ById<R> | undefined) ??
      precompiled(
        (tx, id: string, ...[ownerId]: string[]) =>
          sql<R>`select * ${this.matching(tx, ownerId)} and r.id = ${id}`,
      );
    byIdOfShape.set(this.matchKey, byId);
    return byId;
  }

  private visible(tx: Sql, filter: ParsedFilterOf<F>, ownerId = this.ownerId): RawBuilder<unknown> {
    const owner = sql.ref(this.source.scope === 'user' ? 'r.userId' : 'r.companyId');
    const owned = ownerId === null ? sql`true` : sql`${owner} = ${ownerId}`;
    return sql`from ${this.source.query(tx, filter, this.audience, this.sight)} as r where ${owned}
      ${this.confinement ? sql`and ${this.confinement.condition}` : sql``}`;
  }

  private matching(tx: Sql, ownerId = this.ownerId): RawBuilder<unknown> {
    const { id, companyId } = this.window;
    return sql`${this.visible(tx, this.filter, ownerId)}
      ${this.source.listedWhile ? sql`and ${this.source.listedWhile}` : sql``}
      ${id === undefined ? sql`` : sql`and r.id = ${id}`}
      ${companyId === undefined ? sql`` : sql`and r.company_id = ${companyId}`}
      ${this.source.ranges ? withinRanges(this.window, this.source.ranges) : sql``}`;
  }

  private async searched(tx: Sql): Promise<RawBuilder<unknown>> {
    const [{ wordIndex }, { search }] = [this.source, this.window];
    const ids = wordIndex && search ? await candidatesWith(tx, wordIndex, search) : undefined;
    return sql`${this.matching(tx)} ${ids ? sql`and r.id = any(${ids})` : sql``}`;
  }

  private sortKey(): RawBuilder<unknown>[] {
    return [...new Set([this.sortColumn, 'seq'])].map((column) => sql.ref(`r.${column}`));
  }

  private order(): RawBuilder<unknown> {
    return sql`order by ${sql.join(this.sortKey().map((column) => sql`${column} ${sql.raw(this.descending ? 'desc' : 'asc')}`))}`;
  }

  /** The anchor is looked up without the filter, which it may have stopped matching since the last page. */
  private following(tx: Sql, after: string): RawBuilder<unknown> {
    const key = sql.join(this.sortKey());
    const anchor = sql`select ${key} ${this.visible(tx, unfiltered(this.source))} and r.id = ${after}
      ${this.source.seqOf ? sql`and r.seq = ${this.source.seqOf(after)}` : sql``}`;
    return sql`and (${key}) ${sql.raw(this.descending ? '<' : '>')} (${anchor})`;
  }
}

function unfiltered<F extends Feed>({ feed }: { feed: F }): ParsedFilterOf<F> {
  return feed.filter.parse({}) as ParsedFilterOf<F>;
}

/** One record, with the columns that its source joins. */
export async function findRecord<F extends Feed, R extends SourceRecord>(
  { tx, actor }: ReadContext<User>,
  source: FeedSource<F, R>,
  id: string,
): Promise<R> {
  const [record] = await new Selection(source, actor, unfiltered(source)).among(tx, [id]);
  if (!record) throw refusals.notFound();
  return record;
}

/** One record as the caller sees it in the feed. Commands reply with this. */
export async function findRow<F extends Feed, R extends SourceRecord>(
  context: ReadContext<User>,
  source: FeedSource<F, R>,
  id: string,
): Promise<RowOf<F, Audience>> {
  return source.present(await findRecord(context, source, id), context.actor);
}
