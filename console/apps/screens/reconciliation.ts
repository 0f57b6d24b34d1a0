import type { AreaScreens } from './area';

export const reconciliationScreens: AreaScreens = {};
