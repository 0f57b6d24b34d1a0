import * as contract from '#shared/modules/transfers/payments/contract';
import { movePayments as moveCall } from '#shared/modules/transfers/payments/moving';
import { purposeCodesOf } from '#shared/modules/transfers/payments/purpose-codes';
import { say } from '#shared/text/language';
import { command, commandOn, read, readList, readOne } from '#gateway/platform/http/route';
import { amendPayment, decideAmendment } from './commands/amend.js';
import { approvePayment, rejectPayment } from './commands/approve.js';
import {
  authorisePayment,
  authorisePayments,
  declinePaymentCancel,
  stopPayment,
} from './commands/authorise.js';
import { cancelPayment } from './commands/cancel.js';
import { createPayment } from './commands/create.js';
import { givePaymentDetails } from './commands/give-details.js';
import { takeForKeying } from './commands/hand-over.js';
import { movePayments } from './commands/move.js';
import {
  completePayment,
  decideCorrection,
  proposeCorrection,
  recordEnquiry,
  reroutePayment,
  retryPayment,
} from './commands/settle.js';
import { onSeveral } from './commands/several.js';
import { paymentNeeds, previewPayment } from './preview.js';
import { individualPaymentRows, paymentRows as rows } from './queries.js';
import { receiptOf } from './receipt.js';

const instructing = [
  readList(rows, contract.listPayments),
  readList(individualPaymentRows, contract.listIndividualPayments),
  readOne(rows, contract.getPayment),
  read(contract.getReceipt, (context, { params }) => receiptOf(context, params.id)),
  read(contract.previewPayment, (context, { query }) => previewPayment(context, query)),
  read(contract.getPaymentNeeds, (context, { query }) => paymentNeeds(context, query)),
  read(contract.listPurposeCodes, ({ actor }, { query }) =>
    purposeCodesOf(query).map(({ code, words }) => ({ code, description: say(words, actor.language) })),
  ),
  commandOn(rows, contract.givePaymentDetails, (context, { params, body }) =>
    givePaymentDetails(context, params.id, body),
  ),
  commandOn(rows, contract.createPayment, (context, { body }) => createPayment(context, body)),
  commandOn(rows, contract.amendPayment, (context, { params, body }) =>
    amendPayment(context, params.id, body),
  ),
  commandOn(rows, contract.approvePayment, (context, { params, body }) =>
    approvePayment(context, params.id, body.expectedVersion),
  ),
  commandOn(rows, contract.rejectPayment, (context, { params, body }) =>
    rejectPayment(context, params.id, body),
  ),
  commandOn(rows, contract.cancelPayment, (context, { params, body }) =>
    cancelPayment(context, params.id, body),
  ),
];

const settlement = [
  commandOn(rows, contract.declinePaymentCancel, (context, { params, body }) =>
    declinePaymentCancel(context, params.id, body.expectedVersion),
  ),
  commandOn(rows, contract.decideAmendment, (context, { params, body }) =>
    decideAmendment(context, params.id, body.accept, body.expectedVersion),
  ),
  commandOn(rows, contract.authorisePayment, (context, { params, body }) =>
    authorisePayment(context, params.id, body.expectedVersion),
  ),
  command(contract.authorisePayments, async (context, { body }) => {
    await authorisePayments(context, body.payments);
    return { authorised: body.payments.length };
  }),
  commandOn(rows, contract.stopPayment, (context, { params, body }) => stopPayment(context, params.id, body)),
  commandOn(rows, contract.reroutePayment, (context, { params, body }) =>
    reroutePayment(context, params.id, body.channelId, body.expectedVersion),
  ),
  command(moveCall, (context, { body }) => movePayments(context, body)),
  commandOn(rows, contract.takeForKeying, (context, { params, body }) =>
    takeForKeying(context, params.id, body.expectedVersion),
  ),
  commandOn(rows, contract.completePayment, (context, { params, body }) =>
    completePayment(context, params.id, body.expectedVersion, body.valueDate),
  ),
  command(contract.completePayments, async (context, { body }) => ({
    completed: await onSeveral(context, body.payments, (_, id, version) =>
      completePayment(context, id, version, body.valueDate),
    ),
  })),
  commandOn(rows, contract.proposeCorrection, (context, { params, body }) =>
    proposeCorrection(context, params.id, body),
  ),
  commandOn(rows, contract.decideCorrection, (context, { params, body }) =>
    decideCorrection(context, params.id, body.approve, body.expectedVersion),
  ),
  commandOn(rows, contract.retryPayment, (context, { params, body }) =>
    retryPayment(context, params.id, body.expectedVersion),
  ),
  commandOn(rows, contract.recordEnquiry, (context, { params, body }) =>
    recordEnquiry(context, params.id, body),
  ),
];

export const routes = [...instructing, ...settlement];
