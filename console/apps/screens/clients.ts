import { companiesFeed } from '#shared/clients/contract';
import { load } from '../load';
import { STAFF_GROUPS, type AreaScreens } from './area';

const CompanyGrid = load(() => import('#console/features/clients/CompanyGrid'), 'CompanyGrid');
const CompanyDetail = load(() => import('#console/features/clients/CompanyDetail'), 'CompanyDetail');

export const clientScreens: AreaScreens = {
  staff: [
    {
      path: '/client-management/company-management',
      access: companiesFeed.access,
      component: CompanyGrid,
      menu: { group: STAFF_GROUPS.clients, label: 'Clients' },
    },
    {
      path: '/client-management/company-management/detail/:id',
      name: 'company',
      access: companiesFeed.access,
      component: CompanyDetail,
    },
  ],
};
