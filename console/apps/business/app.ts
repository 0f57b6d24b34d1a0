import type { AppDefinition } from '#console/platform/app-definition';
import { screensOf } from '../screens';
import { ClientShell } from '../shell/ClientShell';

export const app: AppDefinition = { shell: ClientShell, screens: screensOf('business') };
