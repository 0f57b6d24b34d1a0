import type { ColumnState } from 'ag-grid-community';
import { useState } from 'react';
import { DEFAULT_WINDOW_ROWS, MAX_WINDOW_ROWS } from '#shared/contract/feed';

export interface GridWindow {
  readonly limit: number;
  /** Spread this into the feed's filter. */
  readonly filter: { readonly limit: number; readonly sort: string | undefined };
  readonly showMore: () => void;
  readonly sortBy: (column: ColumnState | undefined) => void;
}

/** `serverSorts` are the columns by which the feed can sort, so that the window holds the first of all its rows. */
export function useGridWindow(serverSorts: readonly string[] = []): GridWindow {
  const [limit, setLimit] = useState(DEFAULT_WINDOW_ROWS);
  const [sort, setSort] = useState<string>();
  return {
    limit,
    filter: { limit, sort },
    showMore: () => setLimit(Math.min(MAX_WINDOW_ROWS, limit * 5)),
    sortBy(column) {
      const isKnown = column && ['creationTime', ...serverSorts].includes(column.colId);
      setSort(isKnown ? `${column.sort === 'desc' ? '-' : ''}${column.colId}` : undefined);
    },
  };
}
