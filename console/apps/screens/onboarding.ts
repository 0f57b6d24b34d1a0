import type { AreaScreens } from './area';

export const onboardingScreens: AreaScreens = {};
