import BusinessOutlined from '@mui/icons-material/BusinessOutlined';
import CodeOutlined from '@mui/icons-material/CodeOutlined';
import GroupOutlined from '@mui/icons-material/GroupOutlined';
import { clientUsersFeed, potentialUsersFeed } from '#shared/administration/users';
import { CLIENT_READERS } from '#shared/clients/contract';
import { membersFeed } from '#shared/members/contract';
import { load } from '../load';
import { CLIENT_GROUPS, STAFF_GROUPS, type AreaScreens } from './area';

declare module '#console/platform/app-definition' {
  interface ScreenNames {
    individualClient: true;
  }
}

const grids = () => import('#console/features/clients/CompanyGrid');
const users = () => import('#console/features/administration/Users');
const CompanyDetail = load(() => import('#console/features/clients/CompanyDetail'), 'CompanyDetail');

const COMPANIES = '/client-management/company-management';
const INDIVIDUALS = '/individual-management/individual-company';
const INDIVIDUAL_READERS = ['INDIVIDUAL-MANAGEMENT.CONSUMER:read'] as const;

export const clientScreens: AreaScreens = {
  business: [
    {
      path: '/management/my-company',
      name: 'company',
      access: ['MANAGE.COMPANY:read'],
      component: load(() => import('#console/features/clients/MyCompany'), 'MyCompany'),
      menu: { group: CLIENT_GROUPS.manage, label: ['My company', '我的公司'], icon: BusinessOutlined },
    },
    {
      path: '/management/api',
      name: 'developers',
      access: ['MANAGE.API:read'],
      component: load(() => import('#console/features/client-api/Developers'), 'Developers'),
      menu: {
        group: CLIENT_GROUPS.manage,
        label: ['API and webhooks', 'API 与 Webhook'],
        icon: CodeOutlined,
      },
    },
    {
      path: '/management/members',
      name: 'member',
      access: ['MANAGE.MEMBER:read'],
      component: load(() => import('#console/features/members/Members'), 'Members'),
      menu: {
        group: CLIENT_GROUPS.manage,
        label: ['Members', '成员'],
        icon: GroupOutlined,
        count: { feed: membersFeed, filter: { status: ['pending'] } },
      },
    },
  ],
  staff: [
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
      component: load(() => import('#console/features/members/MemberGrid'), 'MemberGrid'),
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
  ],
};
