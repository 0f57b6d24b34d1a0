import type { AreaScreens } from './area';

export const optionsScreens: AreaScreens = {};
