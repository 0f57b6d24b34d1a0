import type { GridApi } from 'ag-grid-community';
import { useEffect, useMemo, useState } from 'react';
import { distinctUntilChanged, filter, map, type Observable } from 'rxjs';
import type { Row } from '#shared/contract/feed';
import type { RowChanges } from '#streams/live/diff';
import { useLoaded } from '#console/platform/hooks/use-loaded';
import { RETRY_AFTER_MS } from '#console/platform/loaded';
import { changeWriter } from './apply-changes';

/** Writes the changes into the grid. `count` is of the rows that it holds, which may still be the last stream's. */
export function useGridRows<R extends Row>(
  grid: GridApi<R> | undefined,
  changes$: Observable<RowChanges<R>>,
) {
  const counts$ = useMemo(
    () =>
      grid
        ? changes$.pipe(
            filter(() => !grid.isDestroyed()),
            map(changeWriter(grid)),
            distinctUntilChanged(),
          )
        : null,
    [grid, changes$],
  );
  const loaded = useLoaded(counts$, { retryAfterMs: RETRY_AFTER_MS });
  const hasFailed = loaded.state === 'failed';

  const [held, setHeld] = useState<number>();
  const count = loaded.state === 'ready' ? loaded.value : hasFailed ? undefined : held;
  if (count !== held) setHeld(count);

  // Another filter's rows would pass for this one's.
  useEffect(() => {
    if (hasFailed && grid && !grid.isDestroyed())
      changeWriter(grid)({ kind: 'snapshot', upserts: [], removals: [] });
  }, [grid, hasFailed]);
  return { count, loaded };
}
