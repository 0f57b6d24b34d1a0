import { columnsOf, type MoveKind } from '#shared/modules/services/moving-in/columns';
import { MAX_MOVE_ROWS, moveInRefusals } from '#shared/modules/services/moving-in/contract';
import type { FileContent } from '#gateway/platform/files/file';
import type { DateOrder } from '#gateway/platform/files/table/dates';
import { readRows } from '#gateway/platform/files/table/read-rows';

export type { ReadRow } from '#gateway/platform/files/table/read-rows';

const CURRENCY_OF: Readonly<Record<string, string>> = {
  amount: 'currencyCode',
  sellAmount: 'sellCurrencyCode',
  buyAmount: 'buyCurrencyCode',
};

export function readMoveFile(
  files: readonly FileContent[],
  kind: MoveKind,
  dateOrder: DateOrder | undefined,
) {
  return readRows(files, {
    fields: columnsOf(kind),
    maxRows: MAX_MOVE_ROWS,
    refusal: moveInRefusals.moveFileUnusable,
    dateOrder,
    currencyOf: (field, values) => (kind === 'limits' ? 'AUD' : values[CURRENCY_OF[field] ?? '']),
  });
}
