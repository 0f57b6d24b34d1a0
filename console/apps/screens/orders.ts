import TrackChanges from '@mui/icons-material/TrackChanges';
import { approvalsFeed } from '#shared/approvals/contract';
import { ordersFeed } from '#shared/orders/contract';
import { load } from '../load';
import { approvalScreens, CLIENT_GROUPS, STAFF_GROUPS, type AreaScreens } from './area';

const MyOrders = load(() => import('#console/features/orders/MyOrders'), 'MyOrders');
const PlaceOrder = load(() => import('#console/features/orders/PlaceOrder'), 'PlaceOrder');
const Detail = load(() => import('#console/features/orders/OrderDetail'), 'OrderDetail');
const OrderBook = load(() => import('#console/features/orders/OrderBook'), 'OrderBook');
const Approvals = load(() => import('#console/features/approvals/ApprovalLists'), 'OrderApprovals');
const ApprovalGrid = load(() => import('#console/features/approvals/ApprovalGrid'), 'ApprovalGrid');

export const orderScreens: AreaScreens = {
  business: [
    { path: '/order', access: ['ORDER.HISTORY:read'], component: MyOrders },
    {
      path: '/order/create-order',
      name: 'placeOrder',
      access: ['ORDER.CREATE:create'],
      component: PlaceOrder,
    },
    {
      path: '/order/my-order',
      access: ['ORDER.HISTORY:read'],
      component: MyOrders,
      menu: { group: CLIENT_GROUPS.exchange, label: ['Limit orders', '限价订单'], icon: TrackChanges },
    },
    { path: '/order/my-order/detail/:id', name: 'order', access: ['ORDER.HISTORY:read'], component: Detail },
    ...approvalScreens('order', ['Order approvals', '订单审批'], Approvals, Detail),
  ],
  staff: [
    {
      path: '/business-center/order-book',
      access: ordersFeed.access,
      component: OrderBook,
      menu: {
        group: STAFF_GROUPS.business,
        label: 'Order book',
        count: { feed: ordersFeed, filter: { status: ['triggered'] } },
      },
    },
    {
      path: '/business-center/order-book/detail/:tenantId/:id',
      name: 'order',
      access: ordersFeed.access,
      component: Detail,
    },
    {
      path: '/client-service/approvals',
      access: approvalsFeed.access,
      component: ApprovalGrid,
      menu: { group: STAFF_GROUPS.service, label: 'Client approvals' },
    },
  ],
};
