import { merge, NEVER, Observable, retry, tap } from 'rxjs';
import type { Problem } from '#shared/contract/refusal';
import { problemOf } from './api';

/**
 * A read. Only one that is ready has a value, so a screen cannot take an unfinished or failed read for an empty one.
 * Give it to `WhenLoaded`, a picker, a `RowsGrid` or `useAside`, each of which shows the other states.
 */
export type Loaded<Value> =
  | { readonly state: 'unasked' | 'loading' }
  | { readonly state: 'failed'; readonly problem: Problem }
  | { readonly state: 'ready'; readonly value: Value; readonly outdatedBy?: Problem };

export const UNASKED: Loaded<never> = { state: 'unasked' };
export const LOADING: Loaded<never> = { state: 'loading' };
export const ready = <Value>(value: Value): Loaded<Value> => ({ state: 'ready', value });

/** For a part that takes a list, whether or not it has to be read. */
export const loadedList = <Item>(list: readonly Item[] | Loaded<readonly Item[]>) =>
  'state' in list ? list : ready(list);

export function mapLoaded<From, To>(loaded: Loaded<From>, change: (value: From) => To): Loaded<To> {
  return loaded.state === 'ready' ? { ...loaded, value: change(loaded.value) } : loaded;
}

/** Ready once each is, and failed as soon as one is. */
export function allLoaded<Values extends unknown[]>(
  ...reads: { [At in keyof Values]: Loaded<Values[At]> }
): Loaded<Values> {
  const unready = reads.filter((read) => read.state !== 'ready');
  const values = reads.map((read) => read.state === 'ready' && read.value) as Values;
  return unready.find(({ state }) => state === 'failed') ?? unready[0] ?? ready(values);
}

/**
 * A stream's states after `loading`. One that fails is subscribed to again when it is `asked$` to, or quietly on
 * `unasked$`. One that fails after a value keeps it, so that a form that was built on it is not taken away.
 */
export function asLoaded<Value>(asked$: Observable<unknown>, unasked$: Observable<unknown> = NEVER) {
  return (source$: Observable<Value>) =>
    new Observable<Loaded<Value>>((subscriber) => {
      let last: { state: 'ready'; value: Value } | undefined;
      function delay(error: unknown) {
        const problem = problemOf(error);
        subscriber.next(last ? { ...last, outdatedBy: problem } : { state: 'failed', problem });
        return merge(asked$.pipe(tap(() => subscriber.next(last ?? LOADING))), unasked$);
      }
      return source$
        .pipe(retry({ delay }))
        .subscribe((value) => subscriber.next((last = { state: 'ready', value })));
    });
}

/** How long a live read that has failed waits before it tries again by itself. */
export const RETRY_AFTER_MS = 10_000;
