import { defer, EMPTY, retry, scan, switchMap, tap, type Observable } from 'rxjs';
import type { Frame, Row } from '#shared/contract/feed';

/** Subscribes to a feed on the server, resuming from the cursor when there is one. */
export type OpenFeed<R extends Row> = (cursor: number | undefined) => Observable<Frame<R>>;

class FeedGap extends Error {}

const MAX_GAPS_IN_A_ROW = 5;

/**
 * One unbroken stream of frames across disconnections: a snapshot, then deltas that each start where the
 * last one ended. It resumes from its cursor on reconnecting, and asks for a new snapshot after a gap.
 */
export function followFeed<R extends Row>(
  connected$: Observable<boolean>,
  open: OpenFeed<R>,
): Observable<Frame<R>> {
  return defer(() => {
    let cursor: number | undefined;
    let gaps = 0;

    function advance(frame: Frame<R>): void {
      if (frame.kind === 'delta' && frame.from !== cursor) {
        cursor = undefined;
        throw new FeedGap(`${frame.feed} skipped frames`);
      }
      if (frame.kind === 'delta') gaps = 0;
      cursor = frame.to;
    }

    const frames$ = defer(() => open(cursor)).pipe(
      tap(advance),
      retry({
        delay: (error: unknown) => {
          if (error instanceof FeedGap && ++gaps <= MAX_GAPS_IN_A_ROW) return [true];
          throw error;
        },
      }),
    );
    return connected$.pipe(switchMap((connected) => (connected ? frames$ : EMPTY)));
  });
}

/** Applies a frame to rows held newest first. Changed rows keep their place, and new ones go on top. */
export function applyFrame<R extends Row>(rows: readonly R[], frame: Frame<R>): readonly R[] {
  if (frame.kind === 'snapshot') return frame.upserts;
  const removed = new Set(frame.removals);
  const known = new Set(rows.map((row) => row.id));
  const changed = new Map(frame.upserts.map((row) => [row.id, row]));
  const kept = rows.filter((row) => !removed.has(row.id)).map((row) => changed.get(row.id) ?? row);
  return [...frame.upserts.filter((row) => !known.has(row.id)), ...kept];
}

export function foldFrames<R extends Row>() {
  return scan<Frame<R>, readonly R[]>(applyFrame, []);
}
