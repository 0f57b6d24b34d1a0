import type { Screen } from '#console/platform/app-definition';
import { load } from '../load';

export const ForgotPassword = load(
  () => import('#console/features/accounts/ForgotPassword'),
  'ForgotPassword',
);
const ResetPassword = load(() => import('#console/features/accounts/ForgotPassword'), 'ResetPassword');
const VerifyEmail = load(() => import('#console/features/accounts/VerifyEmail'), 'VerifyEmail');
const ChangePhone = load(() => import('#console/features/accounts/Phone'), 'ChangePhone');
const Profile = load(() => import('#console/features/accounts/Profile'), 'Profile');
const ChangeEmail = load(() => import('#console/features/accounts/VerifyEmail'), 'ChangeEmail');
const Preferences = load(() => import('#console/features/accounts/Preferences'), 'Preferences');
const Security = load(() => import('#console/features/accounts/Security'), 'Security');
const ChangePassword = load(() => import('#console/features/accounts/ChangePassword'), 'ChangePassword');
const SetUpAuthApp = load(() => import('#console/features/accounts/SetUpFactor'), 'SetUpAuthApp');
const SetUpTexts = load(() => import('#console/features/accounts/SetUpFactor'), 'SetUpTexts');
const SetUpMail = load(() => import('#console/features/accounts/SetUpFactor'), 'SetUpMail');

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

/** The routes that all three apps have. */
export const everyone: Screen[] = [
  {
    path: '/terms',
    access: 'public',
    component: load(() => import('#console/features/tenants/Terms'), 'Terms'),
  },
  {
    path: '/notifications',
    access: 'signedIn',
    component: load(() => import('#console/features/notifications/NotificationCentre'), 'NotificationCentre'),
  },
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
