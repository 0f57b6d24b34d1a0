import type { AreaScreens } from './area';

export const reportingScreens: AreaScreens = {};
