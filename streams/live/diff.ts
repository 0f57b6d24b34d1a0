import { defer, filter, map, type OperatorFunction } from 'rxjs';
import type { Frame, Row } from '#shared/contract/feed';

/** What a grid needs of a frame. */
export type RowChanges<R extends Row> = Pick<Frame<R>, 'kind' | 'upserts' | 'removals'>;

function isSame(one: object, other: object | undefined): boolean {
  return (
    one === other ||
    (other !== undefined && Object.entries(one).every(([key, value]) => Reflect.get(other, key) === value))
  );
}

/** Turns whole lists of computed rows back into changes, so that a grid redraws only the rows that differ. */
export function diffRows<R extends Row>(): OperatorFunction<readonly R[], RowChanges<R>> {
  return (lists$) =>
    defer(() => {
      let previous: Map<string, R> | undefined;

      function changesTo(rows: readonly R[]): RowChanges<R> {
        const [before, after] = [previous, new Map(rows.map((row) => [row.id, row]))];
        previous = after;
        if (!before) return { kind: 'snapshot', upserts: rows, removals: [] };
        const upserts = rows.filter((row) => !isSame(row, before.get(row.id)));
        return { kind: 'delta', upserts, removals: [...before.keys()].filter((id) => !after.has(id)) };
      }

      return lists$.pipe(
        map(changesTo),
        filter(({ kind, upserts, removals }) => kind === 'snapshot' || upserts.length + removals.length > 0),
      );
    });
}
