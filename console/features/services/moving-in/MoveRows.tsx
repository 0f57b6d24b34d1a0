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

type Rows = ReplyOf<typeof listMoveRows>;

export function MoveRows({ kind, rows }: { kind: MoveKind; rows: Rows | Loaded<Rows> }) {
  const columns = useMemo(
    () => [
      column.number('id', 'Row', { flex: 0, width: 64, minWidth: 64 }),
      column.custom(
        'errors',
        'Check',
        ({ errors }) => <StatusChip label={errors ? 'Errors' : 'Good'} tone={errors ? 'bad' : 'good'} />,
        { flex: 0, width: 96 },
      ),
      ...(kind === 'clients' ? [] : [column.name('clientName', 'Client')]),
      ...columnsOf(kind).map(([field, { headings, kind: type }]) =>
        column.text(field, headings[0], {
          minWidth: /name|address|email/i.test(field) ? 200 : 124,
          type: type === 'amount' ? 'rightAligned' : undefined,
        }),
      ),
    ],
    [kind],
  );
  const flat = useMemo(
    () =>
      mapLoaded(loadedList(rows), (all) =>
        all.map(({ line, values, clientName, errors }) => ({
          ...values,
          clientName,
          errors: errors.join(' '),
          id: String(line),
        })),
      ),
    [rows],
  );
  return (
    <RowsGrid key={kind} name={`Rows of ${kind}`} rows={flat} columns={columns} empty="There are no rows." />
  );
}
