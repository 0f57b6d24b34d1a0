import type { Logger } from 'pino';
import type { Sql } from '../db/tables.js';
import type { DomainEvent } from '../events.js';
import { headPosition } from '../outbox/outbox.js';
import { Pump } from '../pump.js';
import type { Selection } from './selection.js';
import type { SharedReads } from './shared-reads.js';
import type { SourceRecord } from './source.js';

const RETRY_AFTER_MS = 1000;
const MAX_COMMITS_TO_RESUME = 2000;

/** A selection kept current from the outbox, and shared by everyone who follows it. */
export class View {
  /** In the selection's order. */
  records = new Map<string, SourceRecord>();
  /** Every commit up to this position shows in `records`. */
  position = 0;
  readonly listeners = new Set<(changedIds: readonly string[]) => void>();
  readonly loaded: Promise<void>;

  private touched = new Set<string>();
  private touchedUpTo = 0;
  /** It then reads alone, so that a query which always fails takes no others with it. */
  private hasFailed = false;
  private readonly pump: Pump;

  constructor(
    private readonly reads: SharedReads,
    readonly tenantId: string,
    readonly selection: Selection,
    log: Logger,
  ) {
    this.loaded = this.read(async (tx) => {
      this.position = await headPosition(tx);
      this.records = byId(await selection.page(tx, selection.limit));
    });
    this.pump = new Pump(
      () => this.refresh(),
      (err) => {
        log.error({ err, feed: selection.source.feed.name }, 'A feed could not be refreshed');
        setTimeout(() => this.pump.wake(), RETRY_AFTER_MS).unref();
      },
    );
  }

  notice(event: DomainEvent, position: number): void {
    if (!this.selection.concerns(event)) return;
    this.touched.add(event.id);
    this.touchedUpTo = position;
    this.pump.wake();
  }

  /** The ids that may have changed after the cursor, or undefined when only a snapshot can bring it up to date. */
  async touchedSince(cursor: number): Promise<Set<string> | undefined> {
    if (cursor > this.position || this.selection.source.totals) return undefined;
    // Unnumbered commits count too: the frame that carried the cursor may already have shown them.
    const commits = await this.read((tx) =>
      tx
        .selectFrom('outbox')
        .select('events')
        .where((where) => where.or([where('position', '>', BigInt(cursor)), where('position', 'is', null)]))
        .limit(MAX_COMMITS_TO_RESUME + 1)
        .execute(),
    );
    if (commits.length > MAX_COMMITS_TO_RESUME) return undefined;
    const events = commits
      .flatMap((commit) => commit.events)
      .filter((event) => this.selection.concerns(event));
    const ids = new Set(events.map((event) => event.id));
    // If the window may have been full at any point, untouched rows may have slid in or out of it.
    const mayHaveSlid =
      ids.size > 0 && new Set([...ids, ...this.records.keys()]).size >= this.selection.limit;
    return mayHaveSlid ? undefined : ids;
  }

  idle(): Promise<void> {
    return this.pump.idle();
  }

  close(): Promise<void> {
    return this.pump.stop();
  }

  private read<Result>(query: (tx: Sql) => Promise<Result>): Promise<Result> {
    return this.reads.alone(this.tenantId, this.selection, query);
  }

  private async refresh(): Promise<void> {
    await this.loaded;
    const [touched, upTo] = [[...this.touched], this.touchedUpTo];
    if (touched.length === 0) return;
    this.touched = new Set();

    const before = this.records;
    try {
      this.records =
        (await this.reloadShared(touched)) ?? (await this.read((tx) => this.reload(tx, touched)));
      this.hasFailed = false;
    } catch (error) {
      this.hasFailed = true;
      for (const id of touched) this.touched.add(id);
      throw error;
    }
    this.position = Math.max(this.position, upTo);
    if (this.records === before) return;

    const changed = [...this.records].filter(([id, record]) => before.get(id) !== record).map(([id]) => id);
    const gone = [...before.keys()].filter((id) => !this.records.has(id));
    for (const listener of this.listeners) listener([...changed, ...gone]);
  }

  private async reloadShared(touched: readonly string[]): Promise<Map<string, SourceRecord> | undefined> {
    if (this.selection.source.totals || this.hasFailed) return undefined;
    return this.patchedWith(byId(await this.reads.among(this.tenantId, this.selection, touched)), touched);
  }

  /** Only a record that leaves, or changes its place, can let in one that is not here already. */
  private patchedWith(fresh: Map<string, SourceRecord>, touched: readonly string[]) {
    const { selection, records } = this;
    if (touched.some((id) => records.has(id) && !fresh.has(id))) return undefined;
    if (fresh.size === 0) return records;
    if (!selection.inCreationOrder) return undefined;
    return byId(selection.windowAmong([...new Map([...records, ...fresh]).values()]));
  }

  private async reload(tx: Sql, touched: readonly string[]): Promise<Map<string, SourceRecord>> {
    const { selection, records } = this;
    if (selection.source.totals) return byId(await selection.page(tx, selection.limit));

    const fresh = byId(await selection.among(tx, touched));
    const patched = this.patchedWith(fresh, touched);
    if (patched) return patched;

    const ids = await selection.windowIds(tx);
    const slidIn = byId(
      await selection.among(
        tx,
        ids.filter((id) => !fresh.has(id) && !records.has(id)),
      ),
    );
    return byId(ids.flatMap((id) => fresh.get(id) ?? slidIn.get(id) ?? records.get(id) ?? []));
  }
}

function byId(records: readonly SourceRecord[]): Map<string, SourceRecord> {
  return new Map(records.map((record) => [record.id, record]));
}
