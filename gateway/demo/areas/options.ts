import type { DemoArea } from '../area.js';

export const optionsDemo: DemoArea = {};
