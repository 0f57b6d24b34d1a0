import { connectionsFeed } from '#shared/connections/integrations';
import { load } from '../load';
import { STAFF_GROUPS, type AreaScreens } from './area';

export const partnersScreens: AreaScreens = {
  staff: [
    {
      path: '/system-settings/integrations',
      access: connectionsFeed.access,
      component: load(() => import('#console/features/connections/Integrations'), 'Integrations'),
      menu: {
        group: STAFF_GROUPS.system,
        label: 'Integrations',
        count: { feed: connectionsFeed, filter: { state: ['failing'] } },
      },
    },
  ],
};
