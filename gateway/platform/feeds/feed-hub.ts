import type { Logger } from 'pino';
import type { Database } from '../db/database.js';
import { topicOf } from '../events.js';
import { parseInput } from '../http/input.js';
import type { Commit } from '../outbox/outbox.js';
import type { Channel } from './channel.js';
import { emitJson } from './emit-json.js';
import { Follower } from './follower.js';
import { Selection } from './selection.js';
import { SharedReads } from './shared-reads.js';
import type { FeedSource } from './source.js';
import { View } from './view.js';

const interestIn = (tenantId: string, topic: string, ownerId: string | null) =>
  `${tenantId} ${topic} ${ownerId}`;

/** Keeps one view for each distinct selection, for as long as anyone follows it. */
export class FeedHub {
  private readonly views = new Map<string, { view: View; holders: number }>();
  /** By tenant, topic and owner, so that an event costs only the views that it may concern. */
  private readonly byInterest = new Map<string, Set<View>>();
  private readonly reads: SharedReads;

  constructor(
    database: Database,
    private readonly log: Logger,
  ) {
    this.reads = new SharedReads(database);
  }

  notice(commits: readonly Commit[]): void {
    for (const { tenantId, events, position } of commits)
      for (const event of events)
        for (const ownerId of event.ownerId ? [null, event.ownerId] : [null])
          for (const view of this.byInterest.get(interestIn(tenantId, topicOf(event), ownerId)) ?? [])
            view.notice(event, position);
  }

  async idle(): Promise<void> {
    await Promise.all([...this.views.values()].map(({ view }) => view.idle()));
  }

  channelOf(source: FeedSource): Channel {
    const { name, access } = source.feed;
    return {
      name,
      access,
      open: async (socket, viewer, { key = name, filter, cursor }) => {
        const selection = new Selection(
          source,
          viewer,
          parseInput(source.feed.filter, filter ?? {}, viewer.language),
        );
        const { view, release } = this.hold(viewer.tenantId, selection);
        try {
          await view.loaded;
          const resume = typeof cursor === 'number' ? await resumeFrom(view, cursor) : undefined;
          const follower = new Follower(view, viewer, key, (json, acknowledged) =>
            acknowledged
              ? socket.emit('frame', JSON.parse(json), acknowledged)
              : emitJson(socket, 'frame', json),
          );
          return {
            // If the view moved on while the cursor was looked up, the touched ids may be incomplete.
            begin: () => follower.begin(resume?.records === view.records ? resume : undefined),
            end() {
              follower.end();
              release();
            },
          };
        } catch (error) {
          release();
          throw error;
        }
      },
    };
  }

  private hold(tenantId: string, selection: Selection): { view: View; release: () => void } {
    const key = tenantId + selection.key;
    const held = this.views.get(key) ?? {
      view: new View(this.reads, tenantId, selection, this.log),
      holders: 0,
    };
    this.views.set(key, held);
    const interests = selection.source.topics.map((type) =>
      interestIn(tenantId, topicOf({ type }), selection.ownerId),
    );
    for (const each of interests)
      this.byInterest.set(each, (this.byInterest.get(each) ?? new Set<View>()).add(held.view));
    held.holders++;
    const release = () => {
      if (--held.holders > 0) return;
      this.views.delete(key);
      for (const each of interests) {
        const views = this.byInterest.get(each);
        if (views?.delete(held.view) && views.size === 0) this.byInterest.delete(each);
      }
      void held.view.close();
    };
    return { view: held.view, release };
  }
}

async function resumeFrom(view: View, cursor: number) {
  const { records } = view;
  const touched = await view.touchedSince(cursor);
  return touched && { cursor, touched, records };
}
