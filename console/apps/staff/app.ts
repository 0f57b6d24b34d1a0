import { approvalsFeed } from '#shared/approvals/contract';
import { companiesFeed } from '#shared/clients/contract';
import { conversionsFeed } from '#shared/conversions/contract';
import { getSandbox } from '#shared/demo/contract';
import { depositsFeed } from '#shared/deposits/contract';
import { alertsFeed } from '#shared/monitoring/contract';
import { parkedJobsFeed } from '#shared/operations/contract';
import { ordersFeed } from '#shared/orders/contract';
import { paymentsFeed } from '#shared/payments/contract';
import { watchlistFeed } from '#shared/screening/contract';
import { positionsFeed } from '#shared/treasury/contract';
import type { AppDefinition, Screen } from '#console/platform/app-definition';
import { load } from '../load';
import { StaffShell } from './StaffShell';

const ConversionDetail = load(
  () => import('#console/features/conversions/ConversionDetail'),
  'ConversionDetail',
);
const PaymentDetail = load(() => import('#console/features/payments/PaymentDetail'), 'PaymentDetail');

const businessCentre: Screen[] = [
  {
    path: '/business-center/treasury-conversion',
    access: ['BUSINESS-CENTRE.CONVERSION:read', 'CLIENT-SERVICE.CONVERSION:read'],
    component: load(() => import('#console/features/conversions/ConversionBlotter'), 'ConversionBlotter'),
    menu: {
      group: 'Business centre',
      label: 'Conversions',
      count: { feed: conversionsFeed, filter: { status: ['overdue'] } },
    },
  },
  {
    path: '/business-center/treasury-conversion/detail/:id',
    name: 'conversion',
    access: conversionsFeed.access,
    component: ConversionDetail,
  },
  {
    path: '/business-center/order-book',
    access: ordersFeed.access,
    component: load(() => import('#console/features/orders/OrderBook'), 'OrderBook'),
    menu: {
      group: 'Business centre',
      label: 'Order book',
      count: { feed: ordersFeed, filter: { status: ['triggered'] } },
    },
  },
  {
    path: '/business-center/order-book/detail/:tenantId/:id',
    name: 'order',
    access: ordersFeed.access,
    component: load(() => import('#console/features/orders/OrderDetail'), 'OrderDetail'),
  },
  {
    path: '/business-center/risk-hedging',
    access: positionsFeed.access,
    component: load(() => import('#console/features/treasury/RiskHedging'), 'RiskHedging'),
    menu: { group: 'Business centre', label: 'Risk and hedging' },
  },
  {
    path: '/business-center/confirm-deposit',
    access: ['BUSINESS-CENTRE.DEPOSIT:read'],
    component: load(() => import('#console/features/deposits/ConfirmDeposits'), 'ConfirmDeposits'),
    menu: {
      group: 'Business centre',
      label: 'Confirm deposits',
      count: { feed: depositsFeed, filter: { status: ['pendingFund'] } },
    },
  },
  {
    path: '/business-center/confirm-deposit/detail/:id',
    name: 'deposit',
    access: depositsFeed.access,
    component: load(() => import('#console/features/deposits/DepositDetail'), 'DepositDetail'),
  },
  {
    path: '/business-center/payment-authorisation',
    access: ['BUSINESS-CENTRE.PAYMENT-AUTHORIZATION:read'],
    component: load(() => import('#console/features/payments/PaymentGrids'), 'PaymentAuthorisation'),
    menu: {
      group: 'Business centre',
      label: 'Payment authorisation',
      count: { feed: paymentsFeed, filter: { status: ['awaitingAuthorisation'] } },
    },
  },
  {
    path: '/business-center/payment-authorisation/:tenantId/detail/:id',
    name: 'authorisation',
    access: ['BUSINESS-CENTRE.PAYMENT-AUTHORIZATION:read'],
    component: PaymentDetail,
  },
];

const clientService: Screen[] = [
  {
    path: '/client-service/payment',
    access: paymentsFeed.access,
    component: load(() => import('#console/features/payments/PaymentGrids'), 'AllPayments'),
    menu: { group: 'Client service', label: 'Payments' },
  },
  {
    path: '/client-service/payment/detail/:id',
    name: 'payment',
    access: paymentsFeed.access,
    component: PaymentDetail,
  },
  {
    path: '/client-service/approvals',
    access: approvalsFeed.access,
    component: load(() => import('#console/features/approvals/ApprovalGrid'), 'ApprovalGrid'),
    menu: { group: 'Client service', label: 'Client approvals' },
  },
];

const clientManagement: Screen[] = [
  {
    path: '/client-management/company-management',
    access: companiesFeed.access,
    component: load(() => import('#console/features/clients/CompanyGrid'), 'CompanyGrid'),
    menu: { group: 'Client management', label: 'Clients' },
  },
  {
    path: '/client-management/company-management/detail/:id',
    name: 'company',
    access: companiesFeed.access,
    component: load(() => import('#console/features/clients/CompanyDetail'), 'CompanyDetail'),
  },
];

const compliance: Screen[] = [
  {
    path: '/compliance-control/transactionmonitor',
    access: alertsFeed.access,
    component: load(() => import('#console/features/monitoring/AlertGrid'), 'AlertGrid'),
    menu: {
      group: 'Compliance',
      label: 'Transaction monitoring',
      count: { feed: alertsFeed, filter: { status: ['open'] } },
    },
  },
  {
    path: '/compliance-control/transactionmonitor/detail/:tenantId/:id',
    name: 'alert',
    access: alertsFeed.access,
    component: load(() => import('#console/features/monitoring/AlertDetail'), 'AlertDetail'),
  },
  {
    path: '/compliance-control/watchlist',
    access: watchlistFeed.access,
    component: load(() => import('#console/features/screening/Watchlist'), 'Watchlist'),
    menu: { group: 'Compliance', label: 'Watchlist' },
  },
];

const system: Screen[] = [
  {
    path: '/system-settings/operations',
    access: parkedJobsFeed.access,
    component: load(() => import('#console/features/operations/Operations'), 'Operations'),
    menu: { group: 'System', label: 'Operations', count: { feed: parkedJobsFeed, filter: {} } },
  },
  {
    path: '/demo',
    access: getSandbox.access,
    demoOnly: true,
    component: load(() => import('#console/features/demo/ControlPanel'), 'ControlPanel'),
    menu: { group: 'System', label: 'Demo control panel' },
  },
];

export const app: AppDefinition = {
  shell: StaffShell,
  screens: [
    {
      path: '/dashboard',
      access: ['DASHBOARD:read'],
      component: load(() => import('#console/features/dashboard/Desk'), 'Desk'),
      menu: { label: 'Dashboard' },
    },
    ...businessCentre,
    ...clientService,
    ...clientManagement,
    ...compliance,
    ...system,
  ],
};
