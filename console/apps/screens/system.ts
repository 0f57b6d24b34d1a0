import { getSandbox } from '#shared/demo/contract';
import { parkedJobsFeed } from '#shared/operations/contract';
import { load } from '../load';
import { STAFF_GROUPS, type AreaScreens } from './area';

const Operations = load(() => import('#console/features/operations/Operations'), 'Operations');
const ControlPanel = load(() => import('#console/features/demo/ControlPanel'), 'ControlPanel');

const group = STAFF_GROUPS.system;

export const systemScreens: AreaScreens = {
  staff: [
    {
      path: '/system-settings/operations',
      access: parkedJobsFeed.access,
      component: Operations,
      menu: { group, label: 'Operations', count: { feed: parkedJobsFeed, filter: {} } },
    },
    {
      path: '/demo',
      access: getSandbox.access,
      demoOnly: true,
      component: ControlPanel,
      menu: { group, label: 'Demo control panel' },
    },
  ],
};
