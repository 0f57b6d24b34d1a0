import type { DemoArea } from '../area.js';

export const pricingDemo: DemoArea = {};
