import { clientUsersFeed, potentialUsersFeed } from '#shared/modules/parties/administration/users';
import { CLIENT_READERS } from '#shared/modules/parties/clients/contract';
import { load } from '../../../load';
import { STAFF_GROUPS, type AreaScreens } from '../area';

const grids = () => import('#console/features/parties/clients/CompanyGrid');
const users = () => import('#console/features/parties/administration/Users');
const CompanyDetail = load(() => import('#console/features/overviews/CompanyDetail'), 'CompanyDetail');

const COMPANIES = '/client-management/company-management';
const INDIVIDUALS = '/individual-management/individual-company';
const INDIVIDUAL_READERS = ['INDIVIDUAL-MANAGEMENT.CONSUMER:read'] as const;

export const clientScreens: AreaScreens = [
  {
    path: COMPANIES,
    access: CLIENT_READERS,
    component: load(grids, 'CompanyGrid'),
    menu: { group: STAFF_GROUPS.clients, label: 'Clients' },
  },
  { path: `${COMPANIES}/detail/:id`, name: 'company', access: CLIENT_READERS, component: CompanyDetail },
  { path: `${COMPANIES}/personal-detail/:id`, access: CLIENT_READERS, component: CompanyDetail },
  {
    path: `${COMPANIES}/members`,
    name: 'member',
    access: CLIENT_READERS,
    component: load(() => import('#console/features/parties/members/MemberGrid'), 'MemberGrid'),
  },
  {
    path: '/client-management/users',
    access: clientUsersFeed.access,
    component: load(users, 'ClientUsers'),
    menu: { group: STAFF_GROUPS.clients, label: 'Client users' },
  },
  {
    path: '/client-management/customer-opportunity',
    access: potentialUsersFeed.access,
    component: load(users, 'Opportunities'),
    menu: { group: STAFF_GROUPS.clients, label: 'Opportunities' },
  },
  {
    path: INDIVIDUALS,
    access: INDIVIDUAL_READERS,
    component: load(grids, 'IndividualGrid'),
    menu: { group: STAFF_GROUPS.individuals, label: 'Individual clients' },
  },
  {
    path: `${INDIVIDUALS}/detail/:id`,
    name: 'individualClient',
    access: INDIVIDUAL_READERS,
    component: CompanyDetail,
  },
];
