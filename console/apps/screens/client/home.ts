import HomeOutlined from '@mui/icons-material/HomeOutlined';
import { load } from '../../load';
import type { AreaScreens } from './area';

const Home = load(() => import('#console/features/dashboard/Home'), 'Home');
const menu = { label: ['Home', '首页'], icon: HomeOutlined } as const;

export const homeScreens: AreaScreens = {
  business: [{ path: '/dashboard', access: ['DASHBOARD:read'], component: Home, menu }],
  individual: [{ path: '/dashboard', name: 'wallet', access: ['HOME:read'], component: Home, menu }],
};
