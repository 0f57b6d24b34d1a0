import * as contract from '#shared/modules/services/moving-in/contract';
import { commandOn, read, readList } from '#gateway/platform/http/route';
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
    read(contract.previewMove, async (context, { files, query }) => {
      const { rows, unusedColumns } = await readMoveFile(files, query.kind, query.dateOrder);
      return { ...(await checkRows(context, query.kind, rows)), unusedColumns };
    }),
    commandOn(moveRows, contract.submitMove, async (context, { files, query }) =>
      submitMove(context, query.kind, await readMoveFile(files, query.kind, query.dateOrder)),
    ),
    commandOn(moveRows, contract.approveMove, (context, { params }) => approveMove(context, params.id)),
    commandOn(moveRows, contract.rejectMove, (context, { params, body }) =>
      rejectMove(context, params.id, body.reason),
    ),
  ],
};
