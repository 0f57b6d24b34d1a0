import * as contract from '#shared/orders/contract';
import { commandOn, readList, readOne } from '#gateway/platform/http/route';
import { cancelOrder } from './commands/cancel.js';
import { handleOrder } from './commands/handle.js';
import { approveOrder, placeOrder, rejectOrder } from './commands/place.js';
import { orderRows as rows } from './queries.js';

export const routes = [
  readList(rows, contract.listOrders),
  readOne(rows, contract.getOrder),
  commandOn(rows, contract.placeOrder, (context, { body }) => placeOrder(context, body)),
  commandOn(rows, contract.approveOrder, (context, { params, body }) =>
    approveOrder(context, params.id, body.expectedVersion),
  ),
  commandOn(rows, contract.rejectOrder, (context, { params, body }) => rejectOrder(context, params.id, body)),
  commandOn(rows, contract.cancelOrder, (context, { params, body }) => cancelOrder(context, params.id, body)),
  commandOn(rows, contract.handleOrder, (context, { params, body }) => handleOrder(context, params.id, body)),
];
