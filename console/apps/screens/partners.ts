import type { AreaScreens } from './area';

export const partnersScreens: AreaScreens = {};
