import { setImmediate as nextTurn } from 'node:timers/promises';

/** Another caller's command waits this long at each of its round trips. */
const TURN_MS = 2;

/** Maps a long list a few milliseconds at a time, so that rates and other callers are served meanwhile. */
export async function mapInTurns<Item, Result>(
  items: Iterable<Item>,
  work: (item: Item) => Result,
): Promise<Result[]> {
  const results: Result[] = [];
  let endsAtMs = performance.now() + TURN_MS;
  for (const item of items) {
    results.push(work(item));
    if (performance.now() < endsAtMs) continue;
    await nextTurn();
    endsAtMs = performance.now() + TURN_MS;
  }
  return results;
}
