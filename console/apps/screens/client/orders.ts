import NotificationAddOutlined from '@mui/icons-material/NotificationAddOutlined';
import TrackChanges from '@mui/icons-material/TrackChanges';
import { amendOrder, rateAlertsFeed } from '#shared/modules/dealing/orders/contract';
import type { Screen } from '#console/platform/app-definition';
import { load } from '../../load';
import { approvalScreens, CLIENT_GROUPS, type AreaScreens } from './area';

declare module '#console/platform/app-definition' {
  interface ScreenNames {
    amendOrder: true;
  }
}

const MyOrders = load(() => import('#console/features/dealing/orders/MyOrders'), 'MyOrders');
const PlaceOrder = load(() => import('#console/features/dealing/orders/PlaceOrder'), 'PlaceOrder');
const Detail = load(() => import('#console/features/dealing/orders/OrderDetail'), 'OrderDetail');
const Approvals = load(() => import('#console/features/money/approvals/ApprovalLists'), 'OrderApprovals');

const AmendOrder = load(() => import('#console/features/dealing/orders/AmendOrder'), 'AmendOrder');
const RateAlerts = load(() => import('#console/features/dealing/orders/RateAlerts'), 'RateAlerts');

function rateAlerts(path: string, group?: (typeof CLIENT_GROUPS)['exchange']): Screen {
  const menu = { group, label: ['Rate alerts', '汇率提醒'], icon: NotificationAddOutlined } as const;
  return { path, name: 'rateAlert', access: rateAlertsFeed.access, component: RateAlerts, menu };
}

export const orderScreens: AreaScreens = {
  individual: [rateAlerts('/rate-alerts')],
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
    {
      path: '/order/my-order/amend/:id',
      name: 'amendOrder',
      access: amendOrder.access,
      component: AmendOrder,
    },
    rateAlerts('/order/rate-alerts', CLIENT_GROUPS.exchange),
    ...approvalScreens('order', ['Order approvals', '订单审批'], Approvals, Detail),
  ],
};
