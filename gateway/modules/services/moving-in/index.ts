import * as contract from '#shared/modules/services/moving-in/contract';
import { findRow } from '#gateway/platform/feeds/selection';
import { commandOn, preparedCommand, preparedRead, read, readList } from '#gateway/platform/http/route';
import type { Module } from '#gateway/platform/module';
import { checkRows } from './check.js';
import { approveMove, getMove, rejectMove, submitMove } from './commands.js';
import { readMoveFile } from './read-file.js';
import { moveRows } from './store.js';

export { submitMove } from './commands.js';

export const movingInModule: Module = {
  feeds: [moveRows],
  routes: [
    readList(moveRows, contract.listMoves),
    read(contract.listMoveRows, async (context, { params }) => (await getMove(context, params.id)).rows),
    preparedRead(
      contract.previewMove,
      async (_, { files, query: { kind, dateOrder } }) => ({
        kind,
        file: await readMoveFile(files, kind, dateOrder),
      }),
      async (context, { kind, file }) => ({
        ...(await checkRows(context, kind, file.rows)),
        unusedColumns: file.unusedColumns,
      }),
    ),
    preparedCommand(
      contract.submitMove,
      (_, { files, query }) => readMoveFile(files, query.kind, query.dateOrder),
      async (context, file, { query }) =>
        findRow(context, moveRows, (await submitMove(context, query.kind, file)).id),
    ),
    commandOn(moveRows, contract.approveMove, (context, { params }) => approveMove(context, params.id)),
    commandOn(moveRows, contract.rejectMove, (context, { params, body }) =>
      rejectMove(context, params.id, body.reason),
    ),
  ],
};
