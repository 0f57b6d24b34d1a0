import * as contract from '#shared/deposits/contract';
import { readAttachment } from '#gateway/platform/files/store';
import { commandOn, read, readList, readOne } from '#gateway/platform/http/route';
import { announceDeposit, attachToDeposit, cancelDeposit } from './commands/announce.js';
import { confirmDeposit } from './commands/confirm.js';
import { depositRows as rows, suspenseRows } from './queries.js';
import { deposits } from './store.js';

export const routes = [
  readList(rows, contract.listDeposits),
  readOne(rows, contract.getDeposit),
  readList(suspenseRows, contract.listSuspense),
  read(contract.getDepositFile, async (context, { params }) =>
    readAttachment(context, (await deposits.get(context, params.id)).attachments, params.fileId),
  ),
  commandOn(rows, contract.announceDeposit, (context, { body }) => announceDeposit(context, body)),
  commandOn(rows, contract.attachToDeposit, (context, { params, files }) =>
    attachToDeposit(context, params.id, files),
  ),
  commandOn(rows, contract.confirmDeposit, (context, { params, body }) =>
    confirmDeposit(context, params.id, body.expectedVersion),
  ),
  commandOn(rows, contract.cancelDeposit, (context, { params, body }) =>
    cancelDeposit(context, params.id, body),
  ),
];
