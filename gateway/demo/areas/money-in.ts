import type { DemoArea } from '../area.js';

export const moneyInDemo: DemoArea = {};
