import { companyLimitsFeed } from '#shared/modules/money/limits/contract';
import { load } from '../../../load';
import { STAFF_GROUPS, type AreaScreens } from '../area';

const LimitDetail = load(() => import('#console/features/money/limits/LimitSettings'), 'CompanyLimitDetail');
const LimitGrid = load(() => import('#console/features/money/limits/LimitGrid'), 'LimitGrid');

export const limitScreens: AreaScreens = [
  {
    path: '/client-service/limit-setting',
    access: companyLimitsFeed.access,
    component: LimitGrid,
    menu: { group: STAFF_GROUPS.service, label: 'Limits' },
  },
  {
    path: '/client-service/limit-setting/detail/:id',
    name: 'limits',
    access: companyLimitsFeed.access,
    component: LimitDetail,
  },
];
