import type { GridApi } from 'ag-grid-community';
import { useContext } from 'react';
import type { Feed } from '#shared/contract/feed';
import { isDecimal, stampOf, type SheetFormat } from '#shared/files/sheet/sheet';
import { datedTitle, summaryRows, Totals, type Span } from '#shared/files/sheet/summary';
import { exportFeed, spanOfFilter } from '#shared/reports/export';
import { saveFile } from '#console/platform/api';
import { useServices, useTenant, VisitedTenant } from '#console/platform/hooks/context';

/** What is behind a grid, and may hold more rows than it has been sent: a feed, or a download of its own. */
export type GridSource =
  | { readonly feed: Feed; readonly filter: Record<string, unknown> }
  | ((format: SheetFormat) => Promise<void>);

const dataColumnsOf = <R>(grid: GridApi<R>) =>
  grid
    .getAllDisplayedColumns()
    .filter((column) => column.getColId() !== 'actions' && column.getColDef().headerName);

/** What the export of a grid with no source says of its rows. */
export interface Described<R> {
  /** Their period, or the day as at which they stand. Without it, that is today. */
  readonly span?: Span;
  /** The columns to add up, each with its currency. A row for which that is null is not counted. */
  readonly sums?: Readonly<Record<string, (row: R) => string | null>>;
}

/** For rows that are worked out in the browser, and are all there. */
async function saveShownRows<R>(
  grid: GridApi<R>,
  format: SheetFormat,
  { sums = {}, ...about }: Described<R> & { title: string; span: Span; exportedAt: string },
): Promise<void> {
  const { writeSheet } = await import('#shared/files/sheet/write');
  const [columns, totals] = [dataColumnsOf(grid), new Totals()];
  const nodes = Array.from(
    { length: grid.getDisplayedRowCount() },
    (_, index) => grid.getDisplayedRowAtIndex(index) ?? [],
  ).flat();
  const rows = nodes.map((rowNode) =>
    columns.map((column) => {
      const value: unknown = grid.getCellValue({ rowNode, colKey: column });
      const cell = ['string', 'number', 'boolean'].includes(typeof value) ? String(value) : null;
      const currencyCode = rowNode.data && sums[column.getColId()]?.(rowNode.data);
      if (currencyCode && cell && isDecimal(cell))
        totals.add({ header: column.getColDef().headerName ?? '', currencyCode, amount: cell });
      return cell;
    }),
  );
  const headings = columns.map((column) => {
    const { headerName = '', type } = column.getColDef();
    return { header: headerName, kind: type === 'rightAligned' ? 'number' : 'text' } as const;
  });
  const summary = () => summaryRows({ ...about, totals });
  const file = writeSheet(datedTitle(about.title, about.span), format, headings, [rows], { summary });
  const parts: BlobPart[] = [];
  for await (const chunk of file.chunks) parts.push(new Uint8Array(chunk));
  saveFile(new Blob(parts, { type: file.contentType }), file.name);
}

export function useExport<R>(title: string, source: GridSource | undefined, { span, sums }: Described<R>) {
  const [{ api }, { timeZone }] = [useServices(), useTenant()];
  const crossTenantId = useContext(VisitedTenant);
  return (grid: GridApi<R>, format: SheetFormat): Promise<void> => {
    if (typeof source === 'function') return source(format);
    const now = new Date();
    const dates = span ?? spanOfFilter(source?.filter ?? {}, timeZone, now);
    if (!source)
      return saveShownRows(grid, format, { title, span: dates, sums, exportedAt: stampOf(now, timeZone) });
    const columns = dataColumnsOf(grid).map((column) => ({
      key: column.getColId(),
      header: column.getColDef().headerName ?? '',
    }));
    const body = {
      feed: source.feed.name,
      filter: source.filter,
      format,
      columns,
      title: title.slice(0, 100),
      summary: true,
    };
    const input = { body, crossTenantId };
    return api.download(exportFeed, input, `${datedTitle(title, dates)}.${format}`);
  };
}

/** For `sums`, where these columns share a currency. */
export const sumsOf = <R>(keys: readonly string[], currencyOf: (row: R) => string | null) =>
  Object.fromEntries(keys.map((key) => [key, currencyOf]));
