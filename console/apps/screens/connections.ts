import type { AreaScreens } from './area';

export const connectionsScreens: AreaScreens = {};
