import AddCircleOutlineOutlined from '@mui/icons-material/AddCircleOutlineOutlined';
import ContactsOutlined from '@mui/icons-material/ContactsOutlined';
import History from '@mui/icons-material/History';
import HomeOutlined from '@mui/icons-material/HomeOutlined';
import ReceiptLongOutlined from '@mui/icons-material/ReceiptLongOutlined';
import SendOutlined from '@mui/icons-material/SendOutlined';
import SwapHoriz from '@mui/icons-material/SwapHoriz';
import type { Text } from '#shared/text/language';
import type { AppDefinition, Screen } from '#console/platform/app-definition';
import * as common from '../client-screens';
import { ClientShell } from '../shell/ClientShell';

const HISTORY: Text = ['History', '记录'];

const screens: Screen[] = [
  {
    path: '/dashboard',
    access: ['HOME:read'],
    component: common.Home,
    menu: { label: ['Home', '首页'], icon: HomeOutlined },
  },
  {
    path: '/create-payment',
    name: 'pay',
    access: ['PAYMENT.CREATE:create'],
    component: common.Pay,
    menu: { label: ['Send money', '汇款'], icon: SendOutlined },
  },
  {
    path: '/convert',
    name: 'convert',
    access: ['HOME:create'],
    component: common.Convert,
    menu: { label: ['Convert', '兑换'], icon: SwapHoriz },
  },
  {
    path: '/add-money',
    name: 'addMoney',
    access: ['HOME:create'],
    component: common.AddMoney,
    menu: { label: ['Add money', '入金'], icon: AddCircleOutlineOutlined },
  },
  {
    path: '/beneficiary',
    name: 'beneficiaries',
    access: ['BENEFICIARY:read'],
    component: common.Beneficiaries,
    menu: { label: ['Beneficiaries', '收款人'], icon: ContactsOutlined },
  },
  {
    path: '/beneficiary/new',
    name: 'addBeneficiary',
    access: ['BENEFICIARY:create'],
    component: common.AddBeneficiary,
  },

  {
    path: '/my-payments',
    name: 'payments',
    access: ['PAYMENT.HISTORY:read'],
    component: common.MyPayments,
    menu: { group: HISTORY, label: ['Payments', '付款记录'], icon: ReceiptLongOutlined },
  },
  {
    path: '/my-payments/detail/:id',
    name: 'payment',
    access: ['PAYMENT.HISTORY:read'],
    component: common.PaymentDetail,
  },
  {
    path: '/my-conversions',
    name: 'conversions',
    access: ['HOME:read'],
    component: common.MyConversions,
    menu: { group: HISTORY, label: ['Conversions', '兑换记录'], icon: History },
  },
  {
    path: '/my-conversions/detail/:id',
    name: 'conversion',
    access: ['HOME:read'],
    component: common.ConversionDetail,
  },
  {
    path: '/my-deposits',
    access: ['HOME:read'],
    component: common.MyDeposits,
    menu: { group: HISTORY, label: ['Deposits', '入金记录'], icon: History },
  },
  {
    path: '/my-deposits/detail/:id',
    name: 'deposit',
    access: ['HOME:read'],
    component: common.DepositDetail,
  },
];

export const app: AppDefinition = { shell: ClientShell, screens };
