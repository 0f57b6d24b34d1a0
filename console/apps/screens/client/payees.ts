import ContactsOutlined from '@mui/icons-material/ContactsOutlined';
import GroupsOutlined from '@mui/icons-material/GroupsOutlined';
import { load } from '../../load';
import { approvalScreens, CLIENT_GROUPS, type AreaScreens } from './area';

const Beneficiaries = load(
  () => import('#console/features/transfers/beneficiaries/Beneficiaries'),
  'Beneficiaries',
);
const Add = load(() => import('#console/features/transfers/beneficiaries/AddBeneficiary'), 'AddBeneficiary');
const Edit = load(
  () => import('#console/features/transfers/beneficiaries/EditBeneficiary'),
  'EditBeneficiary',
);
const Change = load(() => import('#console/features/transfers/beneficiaries/ChangeDetail'), 'ChangeDetail');
const Approvals = load(
  () => import('#console/features/money/approvals/ApprovalLists'),
  'BeneficiaryApprovals',
);
const Customers = load(() => import('#console/features/parties/customers/Customers'), 'Customers');
const AddCustomer = load(() => import('#console/features/parties/customers/CustomerEditor'), 'AddCustomer');
const EditCustomer = load(() => import('#console/features/parties/customers/CustomerEditor'), 'EditCustomer');

declare module '#console/platform/app-definition' {
  interface ScreenNames {
    customer: true;
    addCustomer: true;
  }
}

const beneficiaries = { label: ['Beneficiaries', '收款人'], icon: ContactsOutlined } as const;

export const payeeScreens: AreaScreens = {
  business: [
    {
      path: '/management/my-beneficiary',
      name: 'beneficiaries',
      access: ['MANAGE.BENEFICIARY:read'],
      component: Beneficiaries,
      menu: { ...beneficiaries, group: CLIENT_GROUPS.pay },
    },
    {
      path: '/management/my-beneficiary/new',
      name: 'addBeneficiary',
      access: ['MANAGE.BENEFICIARY:create'],
      component: Add,
    },
    {
      path: '/management/my-beneficiary/edit/:id',
      name: 'beneficiary',
      access: ['MANAGE.BENEFICIARY:update'],
      component: Edit,
    },
    {
      path: '/management/my-beneficiary/change/:id',
      name: 'beneficiaryChange',
      access: ['MANAGE.BENEFICIARY:read', 'RISK.PAYMENT:read'],
      component: Change,
    },
    ...approvalScreens('beneficiary', ['Bank detail approvals', '银行信息审批'], Approvals, Change),
    {
      path: '/management/customers',
      access: ['MANAGE.CUSTOMER:read'],
      component: Customers,
      menu: { group: CLIENT_GROUPS.manage, label: ['Customers', '代付客户'], icon: GroupsOutlined },
    },
    {
      path: '/management/customers/new',
      name: 'addCustomer',
      access: ['MANAGE.CUSTOMER:create'],
      component: AddCustomer,
    },
    {
      path: '/management/customers/detail/:id',
      name: 'customer',
      access: ['MANAGE.CUSTOMER:read'],
      component: EditCustomer,
    },
  ],
  individual: [
    {
      path: '/beneficiary',
      name: 'beneficiaries',
      access: ['BENEFICIARY:read'],
      component: Beneficiaries,
      menu: beneficiaries,
    },
    { path: '/beneficiary/new', name: 'addBeneficiary', access: ['BENEFICIARY:create'], component: Add },
    { path: '/beneficiary/edit/:id', name: 'beneficiary', access: ['BENEFICIARY:update'], component: Edit },
    {
      path: '/beneficiary/change/:id',
      name: 'beneficiaryChange',
      access: ['BENEFICIARY:read'],
      component: Change,
    },
  ],
};
