import { alertsFeed } from '#shared/monitoring/contract';
import { watchlistFeed } from '#shared/screening/contract';
import { load } from '../load';
import { STAFF_GROUPS, type AreaScreens } from './area';

const AlertGrid = load(() => import('#console/features/monitoring/AlertGrid'), 'AlertGrid');
const AlertDetail = load(() => import('#console/features/monitoring/AlertDetail'), 'AlertDetail');
const Watchlist = load(() => import('#console/features/screening/Watchlist'), 'Watchlist');

const group = STAFF_GROUPS.compliance;

export const complianceScreens: AreaScreens = {
  staff: [
    {
      path: '/compliance-control/transactionmonitor',
      access: alertsFeed.access,
      component: AlertGrid,
      menu: {
        group,
        label: 'Transaction monitoring',
        count: { feed: alertsFeed, filter: { status: ['open'] } },
      },
    },
    {
      path: '/compliance-control/transactionmonitor/detail/:tenantId/:id',
      name: 'alert',
      access: alertsFeed.access,
      component: AlertDetail,
    },
    {
      path: '/compliance-control/watchlist',
      access: watchlistFeed.access,
      component: Watchlist,
      menu: { group, label: 'Watchlist' },
    },
  ],
};
