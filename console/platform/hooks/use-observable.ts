import { useEffect, useMemo, useState } from 'react';
import type { Observable } from 'rxjs';

/** The latest value of a stream that cannot fail, such as a timer. One that asks the gateway takes `useLoaded`. */
export function useObservable<Value>(source$: Observable<Value>): Value | undefined {
  const [latest, setLatest] = useState<{ value: Value; from: unknown }>();
  useEffect(() => {
    const subscription = source$.subscribe((value) => setLatest({ value, from: source$ }));
    return () => subscription.unsubscribe();
  }, [source$]);
  return latest?.from === source$ ? latest.value : undefined;
}

/** The same object for as long as its content is the same, so that a literal can be a dependency. */
export function useStable<Value>(value: Value): Value {
  const json = JSON.stringify(value ?? null);
  return useMemo(() => JSON.parse(json) as Value, [json]);
}
