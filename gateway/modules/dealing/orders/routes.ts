import { removeMargin, sideOf } from '#shared/money/exchange';
import { pairOf } from '#shared/money/pair';
import * as contract from '#shared/modules/dealing/orders/contract';
import { inEachTenant } from '#gateway/platform/cross-tenant';
import { command, commandOn, read, readList, readOne } from '#gateway/platform/http/route';
import { checkLimits } from '../../money/limits/index.js';
import { marginOf } from '../../market/pricing/index.js';
import { settingsGroup } from '../../parties/tenants/index.js';
import { ordersOfAllTenants } from './all-tenants.js';
import { amendOrder } from './commands/amend.js';
import { approveOrder, rejectOrder } from './commands/approve.js';
import { cancelOrder } from './commands/cancel.js';
import { handleOrder, noteOrder, overrideTriggerRate } from './commands/handle.js';
import { placeOrder } from './commands/place.js';
import { prioritiseOrders } from './commands/prioritise.js';
import { orderRows as rows, workingPairs } from './queries.js';
import { companyFor, dealOfRequest, limitedItemOf, memberOf } from './terms.js';

const autoFill = settingsGroup('autoFill', ({ autoFillUpToAud }) => ({ upToAud: autoFillUpToAud }));

export const routes = [
  readList(rows, contract.listOrders),
  readOne(rows, contract.getOrder),
  read(contract.listOrderPairs, workingPairs),
  read(contract.listOrderTenants, (context) => inEachTenant(context, (tenant) => tenant)),
  command(contract.listOrdersOfAllTenants, (context, { query }) => ordersOfAllTenants(context, query)),
  read(contract.checkOrderLimit, async (context, { query }) => {
    const order = {
      ...dealOfRequest(query),
      companyId: await companyFor(context, query.companyId),
      invisible: false,
    };
    return checkLimits(context, limitedItemOf(context, order, memberOf(context.actor)));
  }),
  read(contract.getTriggerRate, async (context, { query }) => {
    const pair = pairOf(query.sellCurrencyCode, query.buyCurrencyCode);
    const margin = await marginOf(context, await companyFor(context, query.companyId), 'order', pair);
    const trigger = removeMargin({ pair, value: query.rate }, sideOf(pair, query.sellCurrencyCode), margin);
    return { currencyPair: pair, triggerRate: trigger.value, margin };
  }),

  commandOn(rows, contract.placeOrder, (context, { body }) => placeOrder(context, body)),
  commandOn(rows, contract.approveOrder, (context, { params, body }) =>
    approveOrder(context, params.id, body.expectedVersion),
  ),
  commandOn(rows, contract.rejectOrder, (context, { params, body }) => rejectOrder(context, params.id, body)),
  commandOn(rows, contract.amendOrder, (context, { params, body }) => amendOrder(context, params.id, body)),
  commandOn(rows, contract.cancelOrder, (context, { params, body }) => cancelOrder(context, params.id, body)),
  commandOn(rows, contract.requestOrderChange, (context, { params, body }) =>
    (body.type === 'amend' ? amendOrder : cancelOrder)(context, params.id, body),
  ),
  commandOn(rows, contract.handleOrder, (context, { params, body }) => handleOrder(context, params.id, body)),
  commandOn(rows, contract.overrideTriggerRate, (context, { params, body }) =>
    overrideTriggerRate(context, params.id, body),
  ),
  commandOn(rows, contract.noteOrder, (context, { params, body }) => noteOrder(context, params.id, body)),
  command(contract.prioritiseOrders, (context, { body }) => prioritiseOrders(context, body)),

  read(contract.getAutoFill, autoFill.read),
  command(contract.setAutoFill, (context, { body }) =>
    autoFill.change(context, { autoFillUpToAud: body.upToAud }, body.expectedVersion),
  ),
];
