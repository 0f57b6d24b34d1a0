import * as contract from '#shared/modules/transfers/batches/contract';
import { findRow } from '#gateway/platform/feeds/selection';
import {
  commandOn,
  preparedCommand,
  preparedRead,
  read,
  readList,
  readOne,
} from '#gateway/platform/http/route';
import type { Module } from '#gateway/platform/module';
import { ManyPayeeChecks, type PayeeChecker } from '../beneficiaries/index.js';
import { answers } from './answers.js';
import { approveBatch, rejectBatch, withdrawBatch } from './commands/approve.js';
import { prepareBatch } from './commands/prepare.js';
import { previewBatch, submitBatch } from './commands/submit.js';
import { batchRows as rows, itemsOf } from './queries.js';
import { receiveBatch } from './upload.js';

export { submitBatch } from './commands/submit.js';
export { receiveBatch } from './upload.js';
export { beneficiaryTypeFrom } from './vocabulary.js';

export function batchesModule(checker: PayeeChecker | undefined): Module {
  const checks = checker && new ManyPayeeChecks(checker);
  return {
    answers,
    feeds: [rows],
    jobs: [prepareBatch],
    routes: [
      readList(rows, contract.listBatches),
      readOne(rows, contract.getBatch),
      read(contract.listBatchItems, (context, { params }) => itemsOf(context, params.id)),
      preparedRead(
        contract.previewBatch,
        (reader, input) => receiveBatch(reader, input, checks),
        previewBatch,
      ),
      preparedCommand(
        contract.submitBatch,
        (reader, input) => receiveBatch(reader, input, checks),
        async (context, upload, { query }) =>
          findRow(context, rows, (await submitBatch(context, upload, query)).id),
      ),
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
}
