import type { AreaScreens } from './area';

export const supportScreens: AreaScreens = {};
