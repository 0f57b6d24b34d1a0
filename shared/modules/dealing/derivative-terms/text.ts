import type { Text } from '../../../text/language.js';
import { PRODUCT_NAMES } from '../options/text.js';
import type { GatedProduct } from './settings.js';

export const GATED_PRODUCT_NAMES: Record<GatedProduct, Text> = {
  forward: ['Forward', '远期'],
  windowForward: ['Window forward', '择期远期'],
  rollover: ['Rollover', '展期'],
  ...PRODUCT_NAMES,
  leverage: ['Leveraged options', '杠杆期权'],
};
