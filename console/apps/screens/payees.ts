import ContactsOutlined from '@mui/icons-material/ContactsOutlined';
import GroupsOutlined from '@mui/icons-material/GroupsOutlined';
import { customersFeed } from '#shared/customers/contract';
import { load } from '../load';
import { CLIENT_GROUPS, STAFF_GROUPS, type AreaScreens } from './area';

const Beneficiaries = load(() => import('#console/features/beneficiaries/Beneficiaries'), 'Beneficiaries');
const Add = load(() => import('#console/features/beneficiaries/AddBeneficiary'), 'AddBeneficiary');
const Edit = load(() => import('#console/features/beneficiaries/EditBeneficiary'), 'EditBeneficiary');
const Grid = load(() => import('#console/features/beneficiaries/BeneficiaryGrid'), 'BeneficiaryGrid');
const Recipients = load(() => import('#console/features/beneficiaries/BeneficiaryGrid'), 'RecipientGrid');
const Customers = load(() => import('#console/features/customers/Customers'), 'Customers');
const CustomerGrid = load(() => import('#console/features/customers/CustomerGrid'), 'CustomerGrid');
const AddCustomer = load(() => import('#console/features/customers/CustomerEditor'), 'AddCustomer');
const EditCustomer = load(() => import('#console/features/customers/CustomerEditor'), 'EditCustomer');

declare module '#console/platform/app-definition' {
  interface ScreenNames {
    customer: true;
    addCustomer: true;
  }
}

const beneficiaries = { label: ['Beneficiaries', '收款人'], icon: ContactsOutlined } as const;
const STAFF = '/client-management/beneficiary-management';
const STAFF_CUSTOMERS = '/client-management/company-management/customers';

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
  ],
  staff: [
    {
      path: STAFF,
      name: 'beneficiaries',
      access: ['CLIENT-MANAGEMENT.BENEFICIARY:read'],
      component: Grid,
      menu: { group: STAFF_GROUPS.clients, label: 'Beneficiaries' },
    },
    {
      path: `${STAFF}/new`,
      name: 'addBeneficiary',
      access: ['CLIENT-MANAGEMENT.BENEFICIARY:create'],
      component: Add,
    },
    { path: `${STAFF}/new/:companyId`, access: ['CLIENT-MANAGEMENT.BENEFICIARY:create'], component: Add },
    {
      path: `${STAFF}/edit/:id`,
      name: 'beneficiary',
      access: ['CLIENT-MANAGEMENT.BENEFICIARY:update'],
      component: Edit,
    },
    {
      path: STAFF_CUSTOMERS,
      access: customersFeed.access,
      component: CustomerGrid,
      menu: { group: STAFF_GROUPS.clients, label: "Clients' customers" },
    },
    {
      path: `${STAFF_CUSTOMERS}/new`,
      name: 'addCustomer',
      access: ['CLIENT-MANAGEMENT.BENEFICIARY:create'],
      component: AddCustomer,
    },
    {
      path: `${STAFF_CUSTOMERS}/detail/:id`,
      name: 'customer',
      access: customersFeed.access,
      component: EditCustomer,
    },
    {
      path: '/individual-management/individual-recipients',
      access: ['INDIVIDUAL-MANAGEMENT.BENEFICIARY:read'],
      component: Recipients,
      menu: { group: STAFF_GROUPS.individuals, label: 'Recipients' },
    },
  ],
};
