import { customersFeed } from '#shared/modules/parties/customers/contract';
import { load } from '../../../load';
import { STAFF_GROUPS, type AreaScreens } from '../area';

const Add = load(() => import('#console/features/transfers/beneficiaries/AddBeneficiary'), 'AddBeneficiary');
const Edit = load(
  () => import('#console/features/transfers/beneficiaries/EditBeneficiary'),
  'EditBeneficiary',
);
const Change = load(() => import('#console/features/transfers/beneficiaries/ChangeDetail'), 'ChangeDetail');
const Grid = load(
  () => import('#console/features/transfers/beneficiaries/BeneficiaryGrid'),
  'BeneficiaryGrid',
);
const Recipients = load(
  () => import('#console/features/transfers/beneficiaries/BeneficiaryGrid'),
  'RecipientGrid',
);
const CustomerGrid = load(() => import('#console/features/parties/customers/CustomerGrid'), 'CustomerGrid');
const AddCustomer = load(() => import('#console/features/parties/customers/CustomerEditor'), 'AddCustomer');
const EditCustomer = load(() => import('#console/features/parties/customers/CustomerEditor'), 'EditCustomer');

const STAFF = '/client-management/beneficiary-management';
const STAFF_CUSTOMERS = '/client-management/company-management/customers';

export const payeeScreens: AreaScreens = [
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
    path: `${STAFF}/change/:id`,
    name: 'beneficiaryChange',
    access: ['CLIENT-MANAGEMENT.BENEFICIARY:read'],
    component: Change,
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
];
