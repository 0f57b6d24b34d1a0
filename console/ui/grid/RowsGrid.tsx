import { useMemo } from 'react';
import { NEVER, of, throwError } from 'rxjs';
import type { Row } from '#shared/contract/feed';
import { ApiError } from '#console/platform/api';
import { loadedList, type Loaded } from '#console/platform/loaded';
import { LiveGrid, type LiveGridProps } from './LiveGrid';

/** A grid of rows that are at hand, or are read once. Keep `rows` the same object between renders. */
export function RowsGrid<R extends Row>({
  rows,
  ...grid
}: Omit<LiveGridProps<R>, 'changes$' | 'window'> & { rows: readonly R[] | Loaded<readonly R[]> }) {
  const changes$ = useMemo(() => {
    const loaded = loadedList(rows);
    if (loaded.state === 'failed') return throwError(() => new ApiError(loaded.problem));
    return loaded.state === 'ready'
      ? of({ kind: 'snapshot' as const, upserts: loaded.value, removals: [] })
      : NEVER;
  }, [rows]);
  return <LiveGrid<R> {...grid} changes$={changes$} />;
}
