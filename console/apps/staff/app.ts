import type { AppDefinition } from '#console/platform/app-definition';
import { screensOf } from '../screens';
import { StaffShell } from './StaffShell';

export const app: AppDefinition = { shell: StaffShell, screens: screensOf('staff') };
