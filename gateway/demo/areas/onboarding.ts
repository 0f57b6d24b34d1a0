import type { DemoArea } from '../area.js';

export const onboardingDemo: DemoArea = {};
