import { range } from 'es-toolkit/math';
import { Semaphore } from 'es-toolkit/promise';
import { Turnstile } from '../commands/turnstile.js';
import type { Database } from '../db/database.js';
import type { Sql } from '../db/tables.js';
import { Rota } from '../rota.js';
import type { Selection } from './selection.js';
import type { SourceRecord } from './source.js';

interface Wish {
  readonly selection: Selection;
  readonly ids: readonly string[];
  readonly waiting: { resolve(records: SourceRecord[]): void; reject(error: unknown): void }[];
}

/** Owners take turns. */
type Wishes = Rota<Wish>;

/** Between transactions, commands get the embedded database's one connection. */
const WISHES_PER_TRANSACTION = 40;
const WINDOWS_AT_ONCE = 8;
const WINDOWS_PER_OWNER = 2;

/** Reads for views, so that however many there are, they leave the database's connections to commands. */
export class SharedReads {
  private readonly byFeed = new Map<string, Wishes>();
  private readonly windows = new Semaphore(WINDOWS_AT_ONCE);
  private readonly owners = new Turnstile(WINDOWS_PER_OWNER);

  constructor(private readonly database: Database) {}

  /** All of a tenant's views of one feed share a transaction, and those with the same filter a statement. */
  among(tenantId: string, selection: Selection, ids: readonly string[]): Promise<SourceRecord[]> {
    const feed = `${tenantId} ${selection.source.feed.name}`;
    const wishes = this.byFeed.get(feed) ?? this.begin(tenantId, feed);
    const [owner, key] = [selection.ownerId ?? '', selection.matchKey + ids.join()];
    const wish = wishes.find(owner, key) ?? { selection, ids, waiting: [] };
    wishes.add(owner, key, wish);
    return new Promise((resolve, reject) => wish.waiting.push({ resolve, reject }));
  }

  /** For a read that may be slow. Owners take turns. */
  alone<Result>(
    tenantId: string,
    { ownerId, source }: Selection,
    query: (tx: Sql) => Promise<Result>,
  ): Promise<Result> {
    return this.owners.pass(ownerId ?? `${tenantId} ${source.feed.name}`, async () => {
      await this.windows.acquire();
      return this.database.transaction(tenantId, 'read', query).finally(() => this.windows.release());
    });
  }

  private begin(tenantId: string, feed: string): Wishes {
    const wishes: Wishes = new Rota();
    this.byFeed.set(feed, wishes);
    process.nextTick(async () => {
      while (!wishes.isEmpty)
        await this.grant(
          tenantId,
          range(WISHES_PER_TRANSACTION).flatMap(() => wishes.next() ?? []),
        );
      this.byFeed.delete(feed);
    });
    return wishes;
  }

  private async grant(tenantId: string, wishes: readonly Wish[]): Promise<void> {
    try {
      const answers = await this.database.transaction(tenantId, 'read', (tx) =>
        Promise.all(wishes.map(({ selection, ids }) => selection.among(tx, ids))),
      );
      wishes.forEach(({ waiting }, at) => waiting.forEach((each) => each.resolve(answers[at] ?? [])));
    } catch (error) {
      for (const each of wishes.flatMap(({ waiting }) => waiting)) each.reject(error);
    }
  }
}
