import { proposalsFeed } from '#shared/modules/parties/inbox/contract';
import { load } from '../../load';
import type { AreaScreens } from './area';

const Desk = load(() => import('#console/features/dashboard/Desk'), 'Desk');
const Inbox = load(() => import('#console/features/parties/inbox/Inbox'), 'Inbox');

export const homeScreens: AreaScreens = [
  { path: '/dashboard', access: ['DASHBOARD:read'], component: Desk, menu: { label: 'Dashboard' } },
  {
    path: '/inbox',
    access: proposalsFeed.access,
    component: Inbox,
    menu: { label: 'Inbox', count: { feed: proposalsFeed, filter: {} } },
  },
];
