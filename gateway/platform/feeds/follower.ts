import type { Frame } from '#shared/contract/feed';
import { schemaFor } from '#shared/contract/reply';
import type { User } from '../actor.js';
import type { View } from './view.js';

export type SendFrame = (frameAsJson: string, acknowledged?: () => void) => void;

// An acknowledgement costs as much as a frame and covers all before it, so few frames ask for one.
const FRAMES_PER_ACKNOWLEDGEMENT = 8;
const MAX_UNACKNOWLEDGED_FRAMES = 32;

/** One viewer's subscription. It sends only rows whose projection differs from what that viewer last got. */
export class Follower {
  private readonly sent = new Map<string, string>();
  private readonly owed = new Set<string>();
  private cursor = 0;
  private frames = 0;
  private acknowledged = 0;

  constructor(
    private readonly view: View,
    private readonly viewer: User,
    private readonly key: string,
    private readonly send: SendFrame,
  ) {}

  /** Sends a snapshot or, given what changed since a cursor, just that. */
  begin(resume?: { cursor: number; touched: ReadonlySet<string> }): void {
    const ids = [...this.view.records.keys()];
    const rows = ids.flatMap((id) => this.rowIfChanged(id) ?? []);
    if (resume) {
      this.cursor = resume.cursor;
      const removals = [...resume.touched].filter((id) => !this.view.records.has(id));
      this.emit(
        'delta',
        ids.filter((id) => resume.touched.has(id)).flatMap((id) => this.sent.get(id) ?? []),
        removals,
      );
    } else {
      this.emit('snapshot', rows, []);
    }
    this.view.listeners.add(this.onChange);
  }

  end(): void {
    this.view.listeners.delete(this.onChange);
    this.owed.clear();
  }

  /** A viewer who stops reading is owed at most two windows of ids, and gets the latest rows on catching up. */
  private readonly onChange = (ids: readonly string[]): void => {
    for (const id of ids) {
      if (this.view.records.has(id) || this.sent.has(id)) this.owed.add(id);
      else this.owed.delete(id);
    }
    this.flush();
  };

  private flush(): void {
    if (this.owed.size === 0 || this.frames - this.acknowledged >= MAX_UNACKNOWLEDGED_FRAMES) return;
    const ids = [...this.owed];
    this.owed.clear();
    const upserts = ids.flatMap((id) => this.rowIfChanged(id) ?? []);
    const removals = ids.filter((id) => !this.view.records.has(id) && this.sent.delete(id));
    if (upserts.length > 0 || removals.length > 0) this.emit('delta', upserts, removals);
  }

  /** As JSON. */
  private rowIfChanged(id: string): string | undefined {
    const record = this.view.records.get(id);
    if (!record) return undefined;
    const { source } = this.view.selection;
    const row = schemaFor(source.feed.row, this.viewer.kind).parse(source.present(record, this.viewer));
    const json = JSON.stringify(row);
    if (this.sent.get(id) === json) return undefined;
    this.sent.set(id, json);
    return json;
  }

  private emit(kind: Frame['kind'], upserts: string[], removals: string[]): void {
    const from = kind === 'snapshot' ? this.view.position : this.cursor;
    this.cursor = this.view.position;
    const count = ++this.frames;
    const feed = this.view.selection.source.feed.name;
    const rest: Omit<Frame, 'upserts'> = { feed, key: this.key, kind, from, to: this.cursor, removals };
    const frame = `${JSON.stringify(rest).slice(0, -1)},"upserts":[${upserts.join()}]}`;
    if (count % FRAMES_PER_ACKNOWLEDGEMENT !== 0) return this.send(frame);
    this.send(frame, () => {
      this.acknowledged = Math.max(this.acknowledged, count);
      this.flush();
    });
  }
}
