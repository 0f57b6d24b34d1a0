import type { Screen } from '#console/platform/app-definition';
import { load } from '../load';

export const ForgotPassword = load(
  () => import('#console/features/parties/sign-in/ForgotPassword'),
  'ForgotPassword',
);
const ResetPassword = load(() => import('#console/features/parties/sign-in/ForgotPassword'), 'ResetPassword');
const VerifyEmail = load(() => import('#console/features/parties/sign-in/VerifyEmail'), 'VerifyEmail');
const ChangePhone = load(() => import('#console/features/parties/sign-in/Phone'), 'ChangePhone');
const Profile = load(() => import('#console/features/parties/sign-in/Profile'), 'Profile');
const ChangeEmail = load(() => import('#console/features/parties/sign-in/VerifyEmail'), 'ChangeEmail');
const Preferences = load(() => import('#console/features/parties/sign-in/Preferences'), 'Preferences');
const Security = load(() => import('#console/features/parties/sign-in/Security'), 'Security');
const ChangePassword = load(
  () => import('#console/features/parties/sign-in/ChangePassword'),
  'ChangePassword',
);
const SetUpAuthApp = load(() => import('#console/features/parties/sign-in/SetUpFactor'), 'SetUpAuthApp');
const SetUpTexts = load(() => import('#console/features/parties/sign-in/SetUpFactor'), 'SetUpTexts');
const SetUpMail = load(() => import('#console/features/parties/sign-in/SetUpFactor'), 'SetUpMail');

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
    component: load(() => import('#console/features/parties/tenants/Terms'), 'Terms'),
  },
  {
    path: '/notifications',
    access: 'signedIn',
    component: load(
      () => import('#console/features/parties/notifications/NotificationCentre'),
      'NotificationCentre',
    ),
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
