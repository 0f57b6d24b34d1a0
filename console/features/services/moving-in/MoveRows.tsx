import { Alert } from '@mui/material';
import { useMemo } from 'react';
import type { ReplyOf } from '#shared/contract/endpoint';
import { columnsOf, type MoveKind } from '#shared/modules/services/moving-in/columns';
import type { listMoveRows } from '#shared/modules/services/moving-in/contract';
import { columnsFor } from '#console/ui/grid/columns';
import { RowsGrid } from '#console/ui/grid/RowsGrid';
import { StatusChip } from '#console/ui/StatusChip';
import { loadedList } from '#console/platform/loaded';
import { mapLoaded } from '#console/platform/loaded';
import type { Loaded } from '#console/platform/loaded';

const column = columnsFor<Record<string, string> & { id: string }>();

const SHOWN_WARNINGS = 5;

type Rows = ReplyOf<typeof listMoveRows>;

export function MoveRows({ kind, rows }: { kind: MoveKind; rows: Rows | Loaded<Rows> }) {
  const columns = useMemo(
    () => [
      column.number('id', 'Row', { flex: 0, width: 64, minWidth: 64 }),
      column.custom(
        'errors',
        'Check',
        ({ errors, warning }) =>
          errors ? (
            <StatusChip label="Errors" tone="bad" />
          ) : (
            <StatusChip label={warning ? 'Warning' : 'Good'} tone={warning ? 'attention' : 'good'} />
          ),
        { flex: 0, width: 104 },
      ),
      ...(kind === 'clients' ? [] : [column.name('clientName', 'Client')]),
      ...columnsOf(kind).map(([field, { headings, kind: type }]) =>
        column.text(field, headings[0], {
          minWidth: /name|address|email/i.test(field) ? 200 : 124,
          type: type === 'amount' || type === 'percent' ? 'rightAligned' : undefined,
        }),
      ),
    ],
    [kind],
  );
  const flat = useMemo(
    () =>
      mapLoaded(loadedList(rows), (all) =>
        all.map(({ line, values, clientName, errors, warning = '' }) => ({
          ...values,
          warning,
          clientName,
          errors: errors.join(' '),
          id: String(line),
        })),
      ),
    [rows],
  );
  const warnings = flat.state === 'ready' ? flat.value.flatMap(({ warning }) => warning || []) : [];
  return (
    <>
      {warnings.length > 0 && (
        <Alert severity="warning" sx={{ flexShrink: 0 }}>
          {warnings.slice(0, SHOWN_WARNINGS).map((warning) => (
            <div key={warning}>{warning}</div>
          ))}
          {warnings.length > SHOWN_WARNINGS && `There are ${warnings.length - SHOWN_WARNINGS} more.`}
        </Alert>
      )}
      <RowsGrid
        key={kind}
        name={`Rows of ${kind}`}
        rows={flat}
        columns={columns}
        empty="There are no rows."
      />
    </>
  );
}
