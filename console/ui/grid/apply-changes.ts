import type { GridApi } from 'ag-grid-community';
import type { Row } from '#shared/contract/feed';
import type { RowChanges } from '#streams/live/diff';

/** Returns the function that writes changes into a grid, in its batched transactions, and gives the row count. */
export function changeWriter<R extends Row>(grid: GridApi<R>): (changes: RowChanges<R>) => number {
  // The grid applies transactions later, so it cannot yet say which rows it is going to have.
  let ids = new Set<string>();

  return ({ kind, upserts, removals }) => {
    if (kind === 'snapshot') {
      grid.flushAsyncTransactions();
      grid.setGridOption('rowData', [...upserts]);
      ids = new Set(upserts.map((row) => row.id));
      return ids.size;
    }
    const add = upserts.filter((row) => !ids.has(row.id));
    const update = add.length === 0 ? [...upserts] : upserts.filter((row) => ids.has(row.id));
    const remove = removals.filter((id) => ids.delete(id)).map((id) => ({ id }) as R);
    for (const row of add) ids.add(row.id);
    grid.applyTransactionAsync({ add, update, remove, addIndex: add.length > 0 ? 0 : undefined });
    return ids.size;
  };
}
