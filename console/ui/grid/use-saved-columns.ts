import type { ColumnResizedEvent, GridApi } from 'ag-grid-community';
import { useMemo } from 'react';
import { readStored, writeStored } from '#console/platform/storage';

interface SavedColumn {
  readonly colId: string;
  readonly draggedTo?: number;
}

/** The order of a grid's columns, and the widths that the user has dragged them to, as this browser keeps them. */
export function useSavedColumns<R>(name: string) {
  return useMemo(() => {
    const key = `columns.${name}`;
    const stored = readStored<SavedColumn[]>(localStorage, key) ?? [];
    const dragged = new Map(
      stored.flatMap(({ colId, draggedTo }) => (draggedTo ? [[colId, draggedTo] as const] : [])),
    );
    return {
      dragged,
      restore: (api: GridApi<R>) =>
        api.applyColumnState({ state: stored.map(({ colId }) => ({ colId })), applyOrder: true }),
      onColumnResized: ({ column, source }: ColumnResizedEvent<R>) => {
        if (column && source === 'uiColumnResized') dragged.set(column.getColId(), column.getActualWidth());
      },
      onDragStopped: ({ api }: { api: GridApi<R> }) =>
        writeStored(
          localStorage,
          key,
          api.getColumnState().map(({ colId }): SavedColumn => ({ colId, draggedTo: dragged.get(colId) })),
        ),
    };
  }, [name]);
}
