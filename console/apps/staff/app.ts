import type { AppDefinition } from '#console/platform/app-definition';
import { staffScreens } from '../screens/staff';
import { StaffShell } from './StaffShell';

export const app: AppDefinition = { shell: StaffShell, screens: staffScreens };
