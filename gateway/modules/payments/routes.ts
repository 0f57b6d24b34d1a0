import * as contract from '#shared/payments/contract';
import { command, commandOn, read, readList, readOne } from '#gateway/platform/http/route';
import { approvePayment, rejectPayment } from './commands/approve.js';
import {
  authorisePayment,
  authorisePayments,
  declinePaymentCancel,
  stopPayment,
} from './commands/authorise.js';
import { cancelPayment } from './commands/cancel.js';
import { createPayment, previewPayment } from './commands/create.js';
import { paymentRows as rows } from './queries.js';

export const routes = [
  readList(rows, contract.listPayments),
  readOne(rows, contract.getPayment),
  read(contract.previewPayment, (context, { query }) => previewPayment(context, query)),
  commandOn(rows, contract.createPayment, (context, { body }) => createPayment(context, body)),
  commandOn(rows, contract.approvePayment, (context, { params, body }) =>
    approvePayment(context, params.id, body.expectedVersion),
  ),
  commandOn(rows, contract.rejectPayment, (context, { params, body }) =>
    rejectPayment(context, params.id, body),
  ),
  commandOn(rows, contract.cancelPayment, (context, { params, body }) =>
    cancelPayment(context, params.id, body),
  ),
  commandOn(rows, contract.declinePaymentCancel, (context, { params, body }) =>
    declinePaymentCancel(context, params.id, body.expectedVersion),
  ),
  commandOn(rows, contract.authorisePayment, (context, { params, body }) =>
    authorisePayment(context, params.id, body.expectedVersion),
  ),
  commandOn(rows, contract.stopPayment, (context, { params, body }) => stopPayment(context, params.id, body)),
  command(contract.authorisePayments, async (context, { body }) => ({
    authorised: await authorisePayments(context, body.payments),
  })),
];
