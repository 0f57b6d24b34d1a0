import { creditModule } from '../modules/credit/index.js';
import type { Module } from '../platform/module.js';

export function creditModules(): Module[] {
  return [creditModule];
}
