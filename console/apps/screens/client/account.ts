import FlagOutlined from '@mui/icons-material/FlagOutlined';
import type { Screen } from '#console/platform/app-definition';
import { load } from '../../load';
import { everyone } from '../everyone';
import type { AreaScreens } from './area';

const Register = load(() => import('#console/features/parties/sign-in/Register'), 'Register');
const Welcome = load(() => import('#console/features/parties/sign-in/Welcome'), 'Welcome');
const VerifyPhone = load(() => import('#console/features/parties/sign-in/Phone'), 'VerifyPhone');
const JoinCompany = load(() => import('#console/features/parties/members/JoinCompany'), 'JoinCompany');

const clients: Screen[] = [
  ...everyone,
  { path: '/register', access: 'public', component: Register },
  { path: '/join-company', access: 'public', component: JoinCompany },
  {
    path: '/welcome',
    name: 'membership',
    access: 'signedIn',
    component: Welcome,
    menu: { label: ['Get started', '开始使用'], icon: FlagOutlined, applicantsOnly: true },
  },
];

export const accountScreens: AreaScreens = {
  business: clients,
  individual: [
    ...clients,
    { path: '/individual-onboard/verify-phone', access: 'signedIn', component: VerifyPhone },
  ],
};
