import { approvalsFeed } from '#shared/modules/money/approvals/contract';
import { amendOrder, ordersFeed, placeOrder } from '#shared/modules/dealing/orders/contract';
import { load } from '../../../load';
import { STAFF_GROUPS, type AreaScreens } from '../area';

const PlaceOrder = load(() => import('#console/features/dealing/orders/PlaceOrder'), 'PlaceOrder');
const Detail = load(() => import('#console/features/dealing/orders/OrderDetail'), 'OrderDetail');
const OrderBook = load(() => import('#console/features/dealing/orders/OrderBook'), 'OrderBook');
const ApprovalGrid = load(() => import('#console/features/money/approvals/ApprovalGrid'), 'ApprovalGrid');

const AmendOrder = load(() => import('#console/features/dealing/orders/AmendOrder'), 'AmendOrder');
const ClientOrders = load(() => import('#console/features/dealing/orders/ClientOrders'), 'ClientOrders');

export const orderScreens: AreaScreens = [
  {
    path: '/business-center/order-book',
    access: ordersFeed.access,
    component: OrderBook,
    menu: {
      group: STAFF_GROUPS.business,
      label: 'Order book',
      count: { feed: ordersFeed, filter: { needsDealer: true }, for: ['BUSINESS-CENTRE.ORDER:update'] },
    },
  },
  {
    path: '/business-center/order-book/detail/:tenantId/:id',
    name: 'order',
    access: ordersFeed.access,
    component: Detail,
  },
  {
    path: '/business-center/order-book/amend/:tenantId/:id',
    name: 'amendOrder',
    access: amendOrder.access,
    component: AmendOrder,
  },
  {
    path: '/client-service/order',
    access: ['CLIENT-SERVICE.ORDER:read'],
    component: ClientOrders,
    menu: { group: STAFF_GROUPS.service, label: 'Client orders' },
  },
  {
    path: '/client-service/order/create',
    name: 'placeOrder',
    access: placeOrder.access,
    component: PlaceOrder,
  },
  { path: '/client-service/order/amend/:id', access: amendOrder.access, component: AmendOrder },
  { path: '/client-service/order/detail/:id', access: ordersFeed.access, component: Detail },
  {
    path: '/client-service/approvals',
    access: approvalsFeed.access,
    component: ApprovalGrid,
    menu: { group: STAFF_GROUPS.service, label: 'Client approvals' },
  },
];
