import { everyone, ForgotPassword } from '../everyone';
import type { AreaScreens } from './area';

export const accountScreens: AreaScreens = [
  ...everyone,
  { path: '/forgetPassword', access: 'public', component: ForgotPassword },
];
