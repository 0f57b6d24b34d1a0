import { useEffect, useMemo, useState } from 'react';
import type { Observable } from 'rxjs';
import type { Problem } from '#shared/contract/refusal';
import { problemOf } from '../api';

export interface Loaded<Value> {
  /** Undefined until the first value, or after a problem. */
  readonly value?: Value;
  readonly problem?: Problem;
}

export function useObservable<Value>(source$: Observable<Value>): Loaded<Value> {
  const [latest, setLatest] = useState<Loaded<Value> & { from?: unknown }>({});
  useEffect(() => {
    const subscription = source$.subscribe({
      next: (value) => setLatest({ value, from: source$ }),
      error: (error: unknown) => setLatest({ problem: problemOf(error), from: source$ }),
    });
    return () => subscription.unsubscribe();
  }, [source$]);
  return latest.from === source$ ? latest : {};
}

/** The same object for as long as its content is the same, so that a literal can be a dependency. */
export function useStable<Value>(value: Value): Value {
  const json = JSON.stringify(value ?? null);
  return useMemo(() => JSON.parse(json) as Value, [json]);
}
