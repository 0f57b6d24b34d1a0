import { useMemo } from 'react';
import { defer, exhaustMap, filter, of, startWith, switchMap, timer } from 'rxjs';
import type { Audience } from '#shared/access/permissions';
import type { Endpoint, ReplyOf } from '#shared/contract/endpoint';
import type { CallInput } from '../api';
import type { Loaded } from '../loaded';
import { useServices } from './context';
import { isStaleRefusal } from './use-command';
import { useLoaded } from './use-loaded';
import { useStable } from './use-observable';

const hasVersion = (reply: unknown) =>
  [reply].flat().some((each) => typeof each === 'object' && each !== null && 'version' in each);

/**
 * Reads once for each distinct input. A null input reads nothing. What changes over time is a feed instead. What has a
 * version is read again after each command that succeeds or finds it stale, so that the next edit starts from the latest.
 */
export function useQuery<E extends Endpoint, For extends Audience = 'client'>(
  endpoint: E,
  input: CallInput<E> | null,
): Loaded<ReplyOf<E, For>> {
  const { api, outcomes$ } = useServices();
  const stableInput = useStable(input);
  const replies$ = useMemo(() => {
    if (stableInput === null) return null;
    const read$ = defer(() => api.call<E, For>(endpoint, stableInput));
    const again$ = outcomes$.pipe(
      filter((outcome) => 'reply' in outcome || isStaleRefusal(outcome.problem)),
      switchMap(() => read$),
    );
    return read$.pipe(switchMap((first) => (hasVersion(first) ? again$.pipe(startWith(first)) : of(first))));
  }, [api, outcomes$, endpoint, stableInput]);
  return useLoaded(replies$, { endpoint });
}

/** For figures that no event announces. */
export function usePolled<E extends Endpoint>(
  endpoint: E,
  input: CallInput<E> | null,
  everyMs: number,
): Loaded<ReplyOf<E>> {
  const { api } = useServices();
  const stableInput = useStable(input);
  const replies$ = useMemo(() => {
    if (stableInput === null) return null;
    const read$ = defer(() => api.call(endpoint, stableInput));
    return timer(0, everyMs).pipe(exhaustMap(() => read$));
  }, [api, endpoint, stableInput, everyMs]);
  return useLoaded(replies$, { endpoint, retryAfterMs: everyMs });
}
