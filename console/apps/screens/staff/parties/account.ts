import { RETURN_PATH } from '#shared/modules/parties/sign-in/single-sign-on';
import { load } from '../../../load';
import { everyone, ForgotPassword } from '../../everyone';
import type { AreaScreens } from '../area';

export const accountScreens: AreaScreens = [
  ...everyone,
  { path: '/forgetPassword', access: 'public', component: ForgotPassword },
  {
    path: RETURN_PATH,
    access: 'public',
    component: load(() => import('#console/features/parties/identity/SingleSignOn'), 'SingleSignOnReturn'),
  },
];
