import { creditModule } from '../modules/money/credit/index.js';
import type { Module } from '../platform/module.js';

export function creditModules(): Module[] {
  return [creditModule];
}
