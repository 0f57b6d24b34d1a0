import type { AppDefinition } from '#console/platform/app-definition';
import { clientScreensOf } from '../screens/client';
import { ClientShell } from '../shell/ClientShell';

export const app: AppDefinition = { shell: ClientShell, screens: clientScreensOf('business') };
