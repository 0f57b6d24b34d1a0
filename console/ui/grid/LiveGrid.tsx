import { Box, Button, Stack, Typography, useTheme } from '@mui/material';
import type {
  CellKeyDownEvent,
  ColDef,
  FullWidthCellKeyDownEvent,
  GridApi,
  RowClickedEvent,
} from 'ag-grid-community';
import { AgGridReact } from 'ag-grid-react';
import { useMemo, useRef, useState, type MouseEvent } from 'react';
import type { Observable } from 'rxjs';
import { MAX_WINDOW_ROWS, type Row } from '#shared/contract/feed';
import type { RowChanges } from '#streams/live/diff';
import { useIsLive } from '#console/platform/hooks/context';
import { useFormat } from '#console/platform/hooks/use-format';
import { ExportMenu } from '../ExportMenu';
import { Empty, Loading, ReadFailure } from '../States';
import { gridThemeOf } from './grid-setup';
import { useExport, type Described, type GridSource } from './use-export';
import { fittable, MEASURABLE, useFittedColumns } from './use-fitted-columns';
import { useGridRows } from './use-grid-rows';
import type { GridWindow } from './use-grid-window';
import { useSavedColumns } from './use-saved-columns';

export interface LiveGridProps<R extends Row> extends Described<R> {
  /** Names the grid for screen readers, and keys its saved columns. */
  readonly name: string;
  readonly changes$: Observable<RowChanges<R>>;
  readonly columns: ColDef<R>[];
  readonly empty: string;
  readonly onOpen?: (row: R) => void;
  /** For a feed that may hold more rows than the grid has been sent. */
  readonly window?: GridWindow;
  /** Without one, an export holds the rows that the grid shows. */
  readonly source?: GridSource;
  readonly minHeight?: number;
}

/** As often as prices arrive. Each redraw sorts every row again, so more of them only cost frames. */
export const REDRAW_EVERY_MS = 100;
const ROOMY_PX = 220;
const DEFAULT_COLUMN = { minWidth: 36, cellDataType: false, wrapHeaderText: true };
const FRAME = {
  position: 'absolute',
  inset: 0,
  '& .ag-header-cell-text': { lineHeight: '14px', wordBreak: 'normal', overflowWrap: 'normal' },
  ...MEASURABLE,
};
const idOf = ({ data }: { data: Row }) => data.id;

/** AG Grid's own tooltips cannot tell whether a drawn cell is cut short. */
function revealClippedText({ target }: MouseEvent) {
  const cell = target instanceof Element && target.closest<HTMLElement>('.ag-cell');
  const value = cell && (cell.querySelector('.ag-cell-value') ?? cell);
  if (value) cell.title = value.scrollWidth > value.clientWidth ? cell.innerText : '';
}

/** A grid fed by a stream. Changes go straight into AG Grid, so that React does not render for each. */
export function LiveGrid<R extends Row>({
  name,
  changes$,
  columns,
  empty,
  onOpen,
  window,
  source,
  span,
  sums,
  minHeight = ROOMY_PX,
}: LiveGridProps<R>) {
  const theme = useTheme();
  const format = useFormat();
  const isLive = useIsLive();
  const [grid, setGrid] = useState<GridApi<R>>();
  const { count, loaded } = useGridRows(grid, changes$);
  const exportRows = useExport<R>(name, source, { span, sums });
  // More rows match than the grid has, and there is no way to fetch them.
  const isPartial = !source && window !== undefined && (count ?? 0) >= window.limit;
  const isLoading = loaded.state !== 'ready' && loaded.state !== 'failed';

  const frame = useRef<HTMLElement>(null);
  const saved = useSavedColumns<R>(name);
  useFittedColumns(grid, frame, saved.dragged, isLoading);

  function start({ api }: { api: GridApi<R> }) {
    saved.restore(api);
    setGrid(api);
  }

  function open({ data, event }: RowClickedEvent<R> | CellKeyDownEvent<R> | FullWidthCellKeyDownEvent<R>) {
    if (!(event?.target instanceof Element) || event.target.closest('button, a')) return;
    if (event instanceof KeyboardEvent && event.key !== 'Enter') return;
    // Enter on a cell with actions moves to its first button.
    const button = event instanceof KeyboardEvent ? event.target.querySelector('button') : null;
    if (button) {
      event.preventDefault();
      button.focus();
    } else if (data) onOpen?.(data);
  }

  return (
    <Stack role="region" aria-label={name} aria-busy={isLoading} spacing={0.25} sx={{ flex: 1, minHeight }}>
      <ReadFailure loaded={loaded} />
      <Box
        sx={{
          flex: 1,
          position: 'relative',
          // The rows of the last filter stay until those of the next arrive.
          opacity: (isLoading && count) || (!isLive && count !== undefined) ? 0.6 : 1,
          transition: 'opacity 0s 200ms',
          '& .ag-row': { cursor: onOpen && 'pointer' },
        }}
      >
        <Box ref={frame} sx={FRAME} onMouseOver={revealClippedText}>
          <AgGridReact<R>
            theme={useMemo(() => gridThemeOf(theme), [theme])}
            context={useMemo(() => ({ format }), [format])}
            columnDefs={useMemo(() => columns.map(fittable), [columns])}
            defaultColDef={DEFAULT_COLUMN}
            getRowId={idOf}
            asyncTransactionWaitMillis={REDRAW_EVERY_MS}
            suppressOverlays={NO_OVERLAYS}
            suppressDragLeaveHidesColumns
            suppressMultiSort
            enableCellTextSelection
            suppressColumnVirtualisation
            suppressColumnMoveAnimation
            onGridReady={start}
            onColumnResized={saved.onColumnResized}
            onDragStopped={saved.onDragStopped}
            onSortChanged={({ api }) => window?.sortBy(api.getColumnState().find((column) => column.sort))}
            onRowClicked={open}
            onCellKeyDown={open}
          />
        </Box>
        {!count && loaded.state !== 'failed' && (
          <Box sx={{ position: 'absolute', inset: '44px 10px 0', overflow: 'hidden', pointerEvents: 'none' }}>
            {isLoading ? (
              <Loading />
            ) : minHeight < ROOMY_PX ? (
              <Typography color="textSecondary" sx={{ textAlign: 'center', mt: 2 }}>
                {empty}
              </Typography>
            ) : (
              <Empty>{empty}</Empty>
            )}
          </Box>
        )}
      </Box>
      <Stack
        direction="row"
        sx={{ alignItems: 'center', justifyContent: 'flex-end', gap: 1, height: 24, flexShrink: 0 }}
      >
        {window && count !== undefined && count >= window.limit && (
          <Typography variant="body2" color="textSecondary" sx={{ flex: 1 }}>
            Showing the first {count.toLocaleString('en-AU')} rows.{' '}
            {count < MAX_WINDOW_ROWS ? (
              <Button onClick={window.showMore} sx={{ py: 0 }}>
                Show more
              </Button>
            ) : (
              'Use a filter to see the others.'
            )}
          </Typography>
        )}
        {grid && Boolean(count) && (
          <ExportMenu
            label="Export"
            choiceOf={(format) => `${isPartial ? 'Only the rows shown' : 'Every matching row'}, as ${format}`}
            button={{ sx: { py: 0, minHeight: 24 } }}
            onExport={(format) => exportRows(grid, format)}
          />
        )}
      </Stack>
    </Stack>
  );
}

const NO_OVERLAYS: ('loading' | 'noRows')[] = ['loading', 'noRows'];
