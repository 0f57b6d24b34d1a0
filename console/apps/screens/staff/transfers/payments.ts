import { batchesFeed } from '#shared/modules/transfers/batches/contract';
import {
  amendPayment,
  individualPaymentsFeed,
  paymentsFeed,
} from '#shared/modules/transfers/payments/contract';
import { load } from '../../../load';
import { STAFF_GROUPS, type AreaScreens } from '../area';

const Pay = load(() => import('#console/features/transfers/payments/Pay'), 'Pay');
const Amend = load(() => import('#console/features/transfers/payments/Pay'), 'AmendPayment');
const Detail = load(() => import('#console/features/transfers/payments/PaymentDetail'), 'PaymentDetail');
const IndividualDetail = load(
  () => import('#console/features/transfers/payments/PaymentDetail'),
  'IndividualPaymentDetail',
);
const AllPayments = load(() => import('#console/features/transfers/payments/PaymentGrids'), 'AllPayments');
const IndividualPayments = load(
  () => import('#console/features/transfers/payments/PaymentGrids'),
  'IndividualPayments',
);
const BatchDetail = load(() => import('#console/features/transfers/batches/BatchDetail'), 'BatchDetail');

export const paymentScreens: AreaScreens = [
  {
    path: '/client-service/payment',
    access: paymentsFeed.access,
    component: AllPayments,
    menu: { group: STAFF_GROUPS.service, label: 'Payments' },
  },
  {
    path: '/client-service/payment/new',
    name: 'pay',
    access: ['CLIENT-SERVICE.PAYMENT:create'],
    component: Pay,
  },
  {
    path: '/client-service/payment/detail/:id',
    name: 'payment',
    access: paymentsFeed.access,
    component: Detail,
  },
  {
    path: '/client-service/payment/amend/:id',
    name: 'amendPayment',
    access: amendPayment.access,
    component: Amend,
  },
  {
    path: '/client-service/payment/batch/:id',
    name: 'batch',
    access: batchesFeed.access,
    component: BatchDetail,
  },
  {
    path: '/individual-management/individual-payments',
    access: individualPaymentsFeed.access,
    component: IndividualPayments,
    menu: { group: STAFF_GROUPS.individuals, label: "Individuals' payments" },
  },
  {
    path: '/individual-management/individual-payments/detail/:id',
    name: 'individualPayment',
    access: individualPaymentsFeed.access,
    component: IndividualDetail,
  },
];
