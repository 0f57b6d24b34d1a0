import type { DemoArea } from '../area.js';

export const connectionsDemo: DemoArea = {};
