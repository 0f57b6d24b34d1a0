import type { AreaScreens } from './area';

export const cashScreens: AreaScreens = {};
