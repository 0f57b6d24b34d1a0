import { auditTime, defer, map, tap, type OperatorFunction, type SchedulerLike } from 'rxjs';

/** At most one batch per period, holding only the latest value of each key. Quiet periods emit nothing. */
export function conflate<T>(
  keyOf: (value: T) => string,
  periodMs: number,
  scheduler: SchedulerLike,
): OperatorFunction<T, T[]> {
  return (source$) =>
    defer(() => {
      const latest = new Map<string, T>();
      return source$.pipe(
        tap((value) => latest.set(keyOf(value), value)),
        auditTime(periodMs, scheduler),
        map(() => {
          const batch = [...latest.values()];
          latest.clear();
          return batch;
        }),
      );
    });
}
