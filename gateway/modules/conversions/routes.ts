import * as contract from '#shared/conversions/contract';
import { commandOn, read, readList, readOne } from '#gateway/platform/http/route';
import { approveConversion, rejectConversion, withdrawConversion } from './commands/approve.js';
import { bookConversion } from './commands/book.js';
import { confirmationOf } from './confirmation.js';
import { conversionRows as rows } from './queries.js';

export const routes = [
  readList(rows, contract.listConversions),
  readOne(rows, contract.getConversion),
  read(contract.getConfirmation, (context, { params }) => confirmationOf(context, params.id)),
  commandOn(rows, contract.bookConversion, (context, { body }) => bookConversion(context, body)),
  commandOn(rows, contract.approveConversion, (context, { params, body }) =>
    approveConversion(context, params.id, body),
  ),
  commandOn(rows, contract.rejectConversion, (context, { params, body }) =>
    rejectConversion(context, params.id, body),
  ),
  commandOn(rows, contract.withdrawConversion, (context, { params, body }) =>
    withdrawConversion(context, params.id, body.expectedVersion),
  ),
];
