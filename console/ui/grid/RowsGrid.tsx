import { useMemo } from 'react';
import { NEVER, of } from 'rxjs';
import type { Row } from '#shared/contract/feed';
import { LiveGrid, type LiveGridProps } from './LiveGrid';

/** A grid of rows that were read once, and are undefined until then. Keep them the same array between renders. */
export function RowsGrid<R extends Row>({
  rows,
  ...grid
}: Omit<LiveGridProps<R>, 'changes$' | 'window'> & { rows: readonly R[] | undefined }) {
  const changes$ = useMemo(
    () => (rows ? of({ kind: 'snapshot' as const, upserts: rows, removals: [] }) : NEVER),
    [rows],
  );
  return <LiveGrid<R> {...grid} changes$={changes$} />;
}
