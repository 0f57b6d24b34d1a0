import type { DemoArea } from '../area.js';

export const peopleDemo: DemoArea = {};
