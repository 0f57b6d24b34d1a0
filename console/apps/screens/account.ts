import type { AreaScreens } from './area';

export const accountScreens: AreaScreens = {};
