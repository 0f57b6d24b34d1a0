import type { DemoArea } from '../area.js';

export const supportDemo: DemoArea = {};
