import ReceiptLongOutlined from '@mui/icons-material/ReceiptLongOutlined';
import SendOutlined from '@mui/icons-material/SendOutlined';
import UploadFile from '@mui/icons-material/UploadFile';
import { load } from '../../load';
import { approvalScreens, CLIENT_GROUPS, type AreaScreens } from './area';

const Pay = load(() => import('#console/features/transfers/payments/Pay'), 'Pay');
const Amend = load(() => import('#console/features/transfers/payments/Pay'), 'AmendPayment');
const SendMoney = load(() => import('#console/features/transfers/payments/SendMoney'), 'SendMoney');
const MyPayments = load(() => import('#console/features/transfers/payments/MyPayments'), 'MyPayments');
const Detail = load(() => import('#console/features/transfers/payments/PaymentDetail'), 'PaymentDetail');
const Approvals = load(() => import('#console/features/money/approvals/ApprovalLists'), 'PaymentApprovals');
const MyBatches = load(() => import('#console/features/transfers/batches/MyBatches'), 'MyBatches');
const UploadBatch = load(() => import('#console/features/transfers/batches/UploadBatch'), 'UploadBatch');
const BatchDetail = load(() => import('#console/features/transfers/batches/BatchDetail'), 'BatchDetail');
const BatchApprovals = load(
  () => import('#console/features/money/approvals/ApprovalLists'),
  'BatchApprovals',
);

declare module '#console/platform/app-definition' {
  interface ScreenNames {
    uploadBatch: true;
    amendPayment: true;
    individualPayment: true;
  }
}

const history = { label: ['Payments', '付款记录'], icon: ReceiptLongOutlined } as const;
const group = CLIENT_GROUPS.pay;
const [create, read, update] = [
  ['PAYMENT.CREATE:create'],
  ['PAYMENT.HISTORY:read'],
  ['PAYMENT.HISTORY:update'],
] as const;

export const paymentScreens: AreaScreens = {
  business: [
    {
      path: '/payment/create-payment',
      name: 'pay',
      access: create,
      component: Pay,
      menu: { group, label: ['Make a payment', '发起付款'], icon: SendOutlined },
    },
    {
      path: '/payment/my-payment',
      name: 'payments',
      access: read,
      component: MyPayments,
      menu: { ...history, group },
    },
    { path: '/payment/my-payment/detail/:id', name: 'payment', access: read, component: Detail },
    { path: '/payment/my-payment/amend/:id', name: 'amendPayment', access: update, component: Amend },
    {
      path: '/payment/batch',
      access: read,
      component: MyBatches,
      menu: { group, label: ['Batches', '批量付款'], icon: UploadFile },
    },
    { path: '/payment/batch/upload', name: 'uploadBatch', access: create, component: UploadBatch },
    { path: '/payment/batch/detail/:id', name: 'batch', access: read, component: BatchDetail },
    ...approvalScreens('payment', ['Payment approvals', '付款审批'], Approvals, Detail),
    ...approvalScreens('batch', ['Batch approvals', '批量付款审批'], BatchApprovals, BatchDetail),
  ],
  individual: [
    {
      path: '/create-payment',
      name: 'pay',
      access: create,
      component: SendMoney,
      menu: { label: ['Send money', '汇款'], icon: SendOutlined },
    },
    {
      path: '/my-payments',
      name: 'payments',
      access: read,
      component: MyPayments,
      menu: { ...history, group: CLIENT_GROUPS.history },
    },
    { path: '/my-payments/detail/:id', name: 'payment', access: read, component: Detail },
    { path: '/my-payments/amend/:id', name: 'amendPayment', access: update, component: Amend },
  ],
};
