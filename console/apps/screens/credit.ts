import type { AreaScreens } from './area';

export const creditScreens: AreaScreens = {};
