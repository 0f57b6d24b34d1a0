import { connectionsFeed } from '#shared/modules/parties/connections/integrations';
import { zaiAccountsFeed } from '#shared/modules/transfers/zai/contract';
import { load } from '../../../load';
import { STAFF_GROUPS, type AreaScreens } from '../area';

export const partnersScreens: AreaScreens = [
  {
    path: '/client-management/zai-accounts',
    access: zaiAccountsFeed.access,
    component: load(() => import('#console/features/transfers/zai/ZaiAccounts'), 'ZaiAccounts'),
    menu: { group: STAFF_GROUPS.clients, label: 'Zai accounts' },
  },
  {
    path: '/system-settings/integrations',
    name: 'connections',
    access: connectionsFeed.access,
    component: load(() => import('#console/features/parties/connections/Integrations'), 'Integrations'),
    menu: {
      group: STAFF_GROUPS.system,
      label: 'Integrations',
      count: { feed: connectionsFeed, filter: { state: ['failing'] } },
    },
  },
];
