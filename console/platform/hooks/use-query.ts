import { useMemo } from 'react';
import { catchError, defer, EMPTY, exhaustMap, NEVER, timer } from 'rxjs';
import type { Audience } from '#shared/access/permissions';
import type { Endpoint, ReplyOf } from '#shared/contract/endpoint';
import type { CallInput } from '../api';
import { useServices } from './context';
import { useObservable, useStable, type Loaded } from './use-observable';

/** Reads once for each distinct input. A null input reads nothing. What changes over time is a feed instead. */
export function useQuery<E extends Endpoint, For extends Audience = 'client'>(
  endpoint: E,
  input: CallInput<E> | null,
): Loaded<ReplyOf<E, For>> {
  const { api } = useServices();
  const stableInput = useStable(input);
  return useObservable(
    useMemo(
      () => (stableInput === null ? NEVER : defer(() => api.call<E, For>(endpoint, stableInput))),
      [api, endpoint, stableInput],
    ),
  );
}

/** For figures that no event announces. The last ones stay through a failed read, which the connection banner explains. */
export function usePolled<E extends Endpoint>(
  endpoint: E,
  input: CallInput<E> | null,
  everyMs: number,
): ReplyOf<E> | undefined {
  const { api } = useServices();
  const stableInput = useStable(input);
  const replies$ = useMemo(() => {
    if (stableInput === null) return NEVER;
    const read$ = defer(() => api.call(endpoint, stableInput)).pipe(catchError(() => EMPTY));
    return timer(0, everyMs).pipe(exhaustMap(() => read$));
  }, [api, endpoint, stableInput, everyMs]);
  return useObservable(replies$).value;
}
