import type { DemoArea } from '../area.js';

export const ordersDemo: DemoArea = {};
