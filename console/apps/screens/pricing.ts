import type { AreaScreens } from './area';

export const pricingScreens: AreaScreens = {};
