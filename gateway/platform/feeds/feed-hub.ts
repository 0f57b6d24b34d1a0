import type { Logger } from 'pino';
import type { Database } from '../db/database.js';
import { parseInput } from '../http/input.js';
import type { Commit } from '../outbox/outbox.js';
import type { Channel } from './channel.js';
import { Follower } from './follower.js';
import { Selection } from './selection.js';
import type { FeedSource } from './source.js';
import { View } from './view.js';

/** Keeps one view for each distinct selection, for as long as anyone follows it. */
export class FeedHub {
  private readonly views = new Map<string, { view: View; holders: number }>();

  constructor(
    private readonly database: Database,
    private readonly log: Logger,
  ) {}

  notice(commits: readonly Commit[]): void {
    for (const { view } of this.views.values()) view.notice(commits);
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
          const follower = new Follower(view, viewer, key, (frame, acknowledged) =>
            acknowledged ? socket.emit('frame', frame, acknowledged) : socket.emit('frame', frame),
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
      view: new View(this.database, tenantId, selection, this.log),
      holders: 0,
    };
    this.views.set(key, held);
    held.holders++;
    const release = () => {
      if (--held.holders > 0) return;
      this.views.delete(key);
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
