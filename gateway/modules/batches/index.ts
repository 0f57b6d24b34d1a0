import * as contract from '#shared/batches/contract';
import { commandOn, read, readList, readOne } from '#gateway/platform/http/route';
import { reaction } from '#gateway/platform/jobs/job';
import type { Module } from '#gateway/platform/module';
import { approveBatch, rejectBatch, withdrawBatch } from './commands/approve.js';
import { MORE_TO_PREPARE, prepareBatch } from './commands/prepare.js';
import { previewBatch, submitBatch } from './commands/submit.js';
import { batchRows as rows, itemsOf } from './queries.js';

export { submitBatch } from './commands/submit.js';

export { beneficiaryTypeFrom, countryNamed } from './vocabulary.js';

export const batchesModule: Module = {
  feeds: [rows],
  jobs: [reaction('prepare batch', ['batch.funded', MORE_TO_PREPARE], prepareBatch)],
  routes: [
    readList(rows, contract.listBatches),
    readOne(rows, contract.getBatch),
    read(contract.listBatchItems, (context, { params }) => itemsOf(context, params.id)),
    read(contract.previewBatch, (context, { files, query }) => previewBatch(context, files, query)),
    commandOn(rows, contract.submitBatch, (context, { files, query }) => submitBatch(context, files, query)),
    commandOn(rows, contract.approveBatch, (context, { params, body }) =>
      approveBatch(context, params.id, body),
    ),
    commandOn(rows, contract.rejectBatch, (context, { params, body }) =>
      rejectBatch(context, params.id, body),
    ),
    commandOn(rows, contract.withdrawBatch, (context, { params, body }) =>
      withdrawBatch(context, params.id, body.expectedVersion),
    ),
  ],
};
