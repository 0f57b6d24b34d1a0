import { load } from '../../load';
import type { AreaScreens } from './area';

const Desk = load(() => import('#console/features/dashboard/Desk'), 'Desk');

export const homeScreens: AreaScreens = [
  { path: '/dashboard', access: ['DASHBOARD:read'], component: Desk, menu: { label: 'Dashboard' } },
];
