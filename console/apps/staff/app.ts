import type { AppDefinition } from '#console/platform/app-definition';
import { load } from '../load';
import { staffScreens } from '../screens/staff';
import { StaffShell } from './StaffShell';

export const app: AppDefinition = {
  shell: StaffShell,
  screens: staffScreens,
  enrolment: load(() => import('#console/features/parties/sign-in/Enrol'), 'Enrol'),
};
