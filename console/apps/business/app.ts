import AccountBalanceWalletOutlined from '@mui/icons-material/AccountBalanceWalletOutlined';
import AddCircleOutlineOutlined from '@mui/icons-material/AddCircleOutlineOutlined';
import ContactsOutlined from '@mui/icons-material/ContactsOutlined';
import History from '@mui/icons-material/History';
import HomeOutlined from '@mui/icons-material/HomeOutlined';
import ReceiptLongOutlined from '@mui/icons-material/ReceiptLongOutlined';
import SendOutlined from '@mui/icons-material/SendOutlined';
import SwapHoriz from '@mui/icons-material/SwapHoriz';
import TaskAlt from '@mui/icons-material/TaskAlt';
import TrackChanges from '@mui/icons-material/TrackChanges';
import type { ComponentType } from 'react';
import { approvalsFeed, type ApprovalKind } from '#shared/approvals/contract';
import type { Text } from '#shared/text/language';
import type { AppDefinition, Screen } from '#console/platform/app-definition';
import * as common from '../client-screens';
import { load } from '../load';
import { ClientShell } from '../shell/ClientShell';

const OrderDetail = load(() => import('#console/features/orders/OrderDetail'), 'OrderDetail');
const MyOrders = load(() => import('#console/features/orders/MyOrders'), 'MyOrders');
const approvalLists = () => import('#console/features/approvals/ApprovalLists');

const WALLET: Text = ['Wallet', '钱包'];
const EXCHANGE: Text = ['Exchange', '换汇'];
const PAYMENTS: Text = ['Pay', '付款'];

function approvalScreens(
  kind: ApprovalKind,
  label: Text,
  list: ComponentType,
  detail: ComponentType,
): Screen[] {
  const path = `/risk-control/${kind}-approval`;
  const access = [`RISK.${kind.toUpperCase() as Uppercase<ApprovalKind>}:read`] as const;
  const count = { feed: approvalsFeed, filter: { kind, status: ['pending'] } };
  return [
    { path, access, component: list, menu: { group: ['Approvals', '审批'], label, icon: TaskAlt, count } },
    { path: `${path}/detail/:id`, access, component: detail },
  ];
}

const screens: Screen[] = [
  {
    path: '/dashboard',
    access: ['DASHBOARD:read'],
    component: common.Home,
    menu: { label: ['Home', '首页'], icon: HomeOutlined },
  },

  {
    path: '/e-wallet',
    access: ['EWALLET:read'],
    component: load(() => import('#console/features/ledger/Wallet'), 'Wallet'),
    menu: { group: WALLET, label: ['Balances', '余额'], icon: AccountBalanceWalletOutlined },
  },
  {
    path: '/e-wallet/deposit',
    name: 'addMoney',
    access: ['DEPOSIT.CREATE:create'],
    component: common.AddMoney,
    menu: { group: WALLET, label: ['Add money', '入金'], icon: AddCircleOutlineOutlined },
  },
  {
    path: '/e-wallet/deposit/history',
    access: ['DEPOSIT.HISTORY:read'],
    component: common.MyDeposits,
    menu: { group: WALLET, label: ['Deposits', '入金记录'], icon: History },
  },
  {
    path: '/e-wallet/deposit/:id',
    name: 'deposit',
    access: ['DEPOSIT.HISTORY:read'],
    component: common.DepositDetail,
  },

  {
    path: '/conversion/create-conversion',
    name: 'convert',
    access: ['CONVERSION.CREATE:create'],
    component: common.Convert,
    menu: { group: EXCHANGE, label: ['Convert', '兑换'], icon: SwapHoriz },
  },
  {
    path: '/conversion/my-conversion',
    name: 'conversions',
    access: ['CONVERSION.HISTORY:read'],
    component: common.MyConversions,
    menu: { group: EXCHANGE, label: ['Conversions', '兑换记录'], icon: History },
  },
  {
    path: '/conversion/my-conversion/detail/:id',
    name: 'conversion',
    access: ['CONVERSION.HISTORY:read'],
    component: common.ConversionDetail,
  },
  { path: '/order', access: ['ORDER.HISTORY:read'], component: MyOrders },
  {
    path: '/order/create-order',
    name: 'placeOrder',
    access: ['ORDER.CREATE:create'],
    component: load(() => import('#console/features/orders/PlaceOrder'), 'PlaceOrder'),
  },
  {
    path: '/order/my-order',
    access: ['ORDER.HISTORY:read'],
    component: MyOrders,
    menu: { group: EXCHANGE, label: ['Limit orders', '限价订单'], icon: TrackChanges },
  },
  {
    path: '/order/my-order/detail/:id',
    name: 'order',
    access: ['ORDER.HISTORY:read'],
    component: OrderDetail,
  },

  {
    path: '/payment/create-payment',
    name: 'pay',
    access: ['PAYMENT.CREATE:create'],
    component: common.Pay,
    menu: { group: PAYMENTS, label: ['Make a payment', '发起付款'], icon: SendOutlined },
  },
  {
    path: '/payment/my-payment',
    name: 'payments',
    access: ['PAYMENT.HISTORY:read'],
    component: common.MyPayments,
    menu: { group: PAYMENTS, label: ['Payments', '付款记录'], icon: ReceiptLongOutlined },
  },
  {
    path: '/payment/my-payment/detail/:id',
    name: 'payment',
    access: ['PAYMENT.HISTORY:read'],
    component: common.PaymentDetail,
  },
  {
    path: '/management/my-beneficiary',
    name: 'beneficiaries',
    access: ['MANAGE.BENEFICIARY:read'],
    component: common.Beneficiaries,
    menu: { group: PAYMENTS, label: ['Beneficiaries', '收款人'], icon: ContactsOutlined },
  },
  {
    path: '/management/my-beneficiary/new',
    name: 'addBeneficiary',
    access: ['MANAGE.BENEFICIARY:create'],
    component: common.AddBeneficiary,
  },

  ...approvalScreens(
    'payment',
    ['Payment approvals', '付款审批'],
    load(approvalLists, 'PaymentApprovals'),
    common.PaymentDetail,
  ),
  ...approvalScreens(
    'conversion',
    ['Conversion approvals', '兑换审批'],
    load(approvalLists, 'ConversionApprovals'),
    common.ConversionDetail,
  ),
  ...approvalScreens(
    'order',
    ['Order approvals', '订单审批'],
    load(approvalLists, 'OrderApprovals'),
    OrderDetail,
  ),
];

export const app: AppDefinition = { shell: ClientShell, screens };
