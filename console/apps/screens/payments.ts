import ContactsOutlined from '@mui/icons-material/ContactsOutlined';
import ReceiptLongOutlined from '@mui/icons-material/ReceiptLongOutlined';
import SendOutlined from '@mui/icons-material/SendOutlined';
import UploadFile from '@mui/icons-material/UploadFile';
import { paymentsFeed } from '#shared/payments/contract';
import { load } from '../load';
import { approvalScreens, CLIENT_GROUPS, STAFF_GROUPS, type AreaScreens } from './area';

const Pay = load(() => import('#console/features/payments/Pay'), 'Pay');
const MyPayments = load(() => import('#console/features/payments/MyPayments'), 'MyPayments');
const Detail = load(() => import('#console/features/payments/PaymentDetail'), 'PaymentDetail');
const Authorisation = load(() => import('#console/features/payments/PaymentGrids'), 'PaymentAuthorisation');
const AllPayments = load(() => import('#console/features/payments/PaymentGrids'), 'AllPayments');
const Approvals = load(() => import('#console/features/approvals/ApprovalLists'), 'PaymentApprovals');
const Beneficiaries = load(() => import('#console/features/beneficiaries/Beneficiaries'), 'Beneficiaries');
const AddBeneficiary = load(() => import('#console/features/beneficiaries/AddBeneficiary'), 'AddBeneficiary');

const EditBeneficiary = load(
  () => import('#console/features/beneficiaries/EditBeneficiary'),
  'EditBeneficiary',
);
const BeneficiaryGrid = load(
  () => import('#console/features/beneficiaries/BeneficiaryGrid'),
  'BeneficiaryGrid',
);

const MyBatches = load(() => import('#console/features/batches/MyBatches'), 'MyBatches');
const UploadBatch = load(() => import('#console/features/batches/UploadBatch'), 'UploadBatch');
const BatchDetail = load(() => import('#console/features/batches/BatchDetail'), 'BatchDetail');
const BatchApprovals = load(() => import('#console/features/approvals/ApprovalLists'), 'BatchApprovals');

declare module '#console/platform/app-definition' {
  interface ScreenNames {
    uploadBatch: true;
  }
}

const history = { label: ['Payments', '付款记录'], icon: ReceiptLongOutlined } as const;
const beneficiaries = { label: ['Beneficiaries', '收款人'], icon: ContactsOutlined } as const;
const group = CLIENT_GROUPS.pay;
const authorisers = ['BUSINESS-CENTRE.PAYMENT-AUTHORIZATION:read'] as const;

export const paymentScreens: AreaScreens = {
  business: [
    {
      path: '/payment/create-payment',
      name: 'pay',
      access: ['PAYMENT.CREATE:create'],
      component: Pay,
      menu: { group, label: ['Make a payment', '发起付款'], icon: SendOutlined },
    },
    {
      path: '/payment/my-payment',
      name: 'payments',
      access: ['PAYMENT.HISTORY:read'],
      component: MyPayments,
      menu: { ...history, group },
    },
    {
      path: '/payment/my-payment/detail/:id',
      name: 'payment',
      access: ['PAYMENT.HISTORY:read'],
      component: Detail,
    },
    {
      path: '/payment/batch',
      access: ['PAYMENT.HISTORY:read'],
      component: MyBatches,
      menu: { group, label: ['Batches', '批量付款'], icon: UploadFile },
    },
    {
      path: '/payment/batch/upload',
      name: 'uploadBatch',
      access: ['PAYMENT.CREATE:create'],
      component: UploadBatch,
    },
    {
      path: '/payment/batch/detail/:id',
      name: 'batch',
      access: ['PAYMENT.HISTORY:read'],
      component: BatchDetail,
    },
    {
      path: '/management/my-beneficiary',
      name: 'beneficiaries',
      access: ['MANAGE.BENEFICIARY:read'],
      component: Beneficiaries,
      menu: { ...beneficiaries, group },
    },
    {
      path: '/management/my-beneficiary/new',
      name: 'addBeneficiary',
      access: ['MANAGE.BENEFICIARY:create'],
      component: AddBeneficiary,
    },
    {
      path: '/management/my-beneficiary/edit/:id',
      name: 'beneficiary',
      access: ['MANAGE.BENEFICIARY:update'],
      component: EditBeneficiary,
    },
    ...approvalScreens('payment', ['Payment approvals', '付款审批'], Approvals, Detail),
    ...approvalScreens('batch', ['Batch approvals', '批量付款审批'], BatchApprovals, BatchDetail),
  ],
  individual: [
    {
      path: '/create-payment',
      name: 'pay',
      access: ['PAYMENT.CREATE:create'],
      component: Pay,
      menu: { label: ['Send money', '汇款'], icon: SendOutlined },
    },
    {
      path: '/beneficiary',
      name: 'beneficiaries',
      access: ['BENEFICIARY:read'],
      component: Beneficiaries,
      menu: beneficiaries,
    },
    {
      path: '/beneficiary/new',
      name: 'addBeneficiary',
      access: ['BENEFICIARY:create'],
      component: AddBeneficiary,
    },
    {
      path: '/beneficiary/edit/:id',
      name: 'beneficiary',
      access: ['BENEFICIARY:update'],
      component: EditBeneficiary,
    },
    {
      path: '/my-payments',
      name: 'payments',
      access: ['PAYMENT.HISTORY:read'],
      component: MyPayments,
      menu: { ...history, group: CLIENT_GROUPS.history },
    },
    { path: '/my-payments/detail/:id', name: 'payment', access: ['PAYMENT.HISTORY:read'], component: Detail },
  ],
  staff: [
    {
      path: '/client-service/payment/batch/:id',
      name: 'batch',
      access: ['CLIENT-SERVICE.PAYMENT:read'],
      component: BatchDetail,
    },
    {
      path: '/client-management/beneficiary-management',
      name: 'beneficiaries',
      access: ['CLIENT-MANAGEMENT.BENEFICIARY:read'],
      component: BeneficiaryGrid,
      menu: { group: STAFF_GROUPS.clients, label: 'Beneficiaries' },
    },
    {
      path: '/client-management/beneficiary-management/new',
      name: 'addBeneficiary',
      access: ['CLIENT-MANAGEMENT.BENEFICIARY:create'],
      component: AddBeneficiary,
    },
    {
      path: '/client-management/beneficiary-management/new/:companyId',
      access: ['CLIENT-MANAGEMENT.BENEFICIARY:create'],
      component: AddBeneficiary,
    },
    {
      path: '/client-management/beneficiary-management/edit/:id',
      name: 'beneficiary',
      access: ['CLIENT-MANAGEMENT.BENEFICIARY:update'],
      component: EditBeneficiary,
    },
    {
      path: '/business-center/payment-authorisation',
      access: authorisers,
      component: Authorisation,
      menu: {
        group: STAFF_GROUPS.business,
        label: 'Payment authorisation',
        count: { feed: paymentsFeed, filter: { status: ['awaitingAuthorisation'] } },
      },
    },
    {
      path: '/business-center/payment-authorisation/:tenantId/detail/:id',
      name: 'authorisation',
      access: authorisers,
      component: Detail,
    },
    {
      path: '/client-service/payment',
      access: paymentsFeed.access,
      component: AllPayments,
      menu: { group: STAFF_GROUPS.service, label: 'Payments' },
    },
    {
      path: '/client-service/payment/detail/:id',
      name: 'payment',
      access: paymentsFeed.access,
      component: Detail,
    },
  ],
};
