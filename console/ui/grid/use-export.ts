import type { GridApi } from 'ag-grid-community';
import { useContext } from 'react';
import type { Feed } from '#shared/contract/feed';
import type { SheetFormat } from '#shared/files/sheet/sheet';
import { exportFeed } from '#shared/reports/export';
import { saveFile } from '#console/platform/api';
import { useServices, VisitedTenant } from '#console/platform/hooks/context';

/** What is behind a grid, and may hold more rows than it has been sent: a feed, or a download of its own. */
export type GridSource =
  | { readonly feed: Feed; readonly filter: Record<string, unknown> }
  | ((format: SheetFormat) => Promise<void>);

const dataColumnsOf = <R>(grid: GridApi<R>) =>
  grid
    .getAllDisplayedColumns()
    .filter((column) => column.getColId() !== 'actions' && column.getColDef().headerName);

/** For rows that are worked out in the browser, and are all there. */
async function saveShownRows<R>(grid: GridApi<R>, name: string, format: SheetFormat): Promise<void> {
  const { writeSheet } = await import('#shared/files/sheet/write');
  const columns = dataColumnsOf(grid);
  const rows = Array.from({ length: grid.getDisplayedRowCount() }, (_, index) => {
    const row = grid.getDisplayedRowAtIndex(index)?.data as Record<string, unknown> | undefined;
    return columns
      .map((column) => row?.[column.getColId()])
      .map((value) => (['string', 'number', 'boolean'].includes(typeof value) ? String(value) : null));
  });
  const headings = columns.map((column) => {
    const { headerName = '', type } = column.getColDef();
    return { header: headerName, kind: type === 'rightAligned' ? 'number' : 'text' } as const;
  });
  const file = writeSheet(name, format, headings, [rows]);
  const parts: BlobPart[] = [];
  for await (const chunk of file.chunks) parts.push(new Uint8Array(chunk));
  saveFile(new Blob(parts, { type: file.contentType }), file.name);
}

export function useExport<R>(name: string, source: GridSource | undefined) {
  const { api } = useServices();
  const crossTenantId = useContext(VisitedTenant);
  return (grid: GridApi<R>, format: SheetFormat): Promise<void> => {
    if (!source) return saveShownRows(grid, name, format);
    if (typeof source === 'function') return source(format);
    const columns = dataColumnsOf(grid).map((column) => ({
      key: column.getColId(),
      header: column.getColDef().headerName ?? '',
    }));
    const input = { body: { feed: source.feed.name, filter: source.filter, format, columns }, crossTenantId };
    return api.download(exportFeed, input, `${name}.${format}`);
  };
}
