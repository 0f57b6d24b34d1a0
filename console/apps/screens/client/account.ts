import FlagOutlined from '@mui/icons-material/FlagOutlined';
import type { Screen } from '#console/platform/app-definition';
import { load } from '../../load';
import type { AreaScreens } from './area';

const Register = load(() => import('#console/features/accounts/Register'), 'Register');
const ForgotPassword = load(() => import('#console/features/accounts/ForgotPassword'), 'ForgotPassword');
const ResetPassword = load(() => import('#console/features/accounts/ForgotPassword'), 'ResetPassword');
const VerifyEmail = load(() => import('#console/features/accounts/VerifyEmail'), 'VerifyEmail');
const Welcome = load(() => import('#console/features/accounts/Welcome'), 'Welcome');
const VerifyPhone = load(() => import('#console/features/accounts/Phone'), 'VerifyPhone');
const ChangePhone = load(() => import('#console/features/accounts/Phone'), 'ChangePhone');
const Profile = load(() => import('#console/features/accounts/Profile'), 'Profile');
const ChangeEmail = load(() => import('#console/features/accounts/VerifyEmail'), 'ChangeEmail');
const Preferences = load(() => import('#console/features/accounts/Preferences'), 'Preferences');
const Security = load(() => import('#console/features/accounts/Security'), 'Security');
const ChangePassword = load(() => import('#console/features/accounts/ChangePassword'), 'ChangePassword');
const SetUpAuthApp = load(() => import('#console/features/accounts/SetUpFactor'), 'SetUpAuthApp');
const SetUpTexts = load(() => import('#console/features/accounts/SetUpFactor'), 'SetUpTexts');
const SetUpMail = load(() => import('#console/features/accounts/SetUpFactor'), 'SetUpMail');
const JoinCompany = load(() => import('#console/features/members/JoinCompany'), 'JoinCompany');

const SETTINGS = {
  '/profile': Profile,
  '/change-email': ChangeEmail,
  '/change-phone': ChangePhone,
  '/preference': Preferences,
  '/security': Security,
  '/security/change-password': ChangePassword,
  '/security/mfa/auth-app': SetUpAuthApp,
  '/security/mfa/phone-number': SetUpTexts,
  '/security/mfa/email': SetUpMail,
};

const everyone: Screen[] = [
  { path: '/forgot-password', access: 'public', component: ForgotPassword },
  { path: '/change-password', access: 'public', component: ResetPassword },
  { path: '/verify-email', access: 'signedIn', component: VerifyEmail },
  // The settings answer with and without their prefix.
  ...Object.entries(SETTINGS).map(([path, component]): Screen => ({
    path: `/account-setting?${path}`,
    access: 'signedIn',
    component,
  })),
];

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
