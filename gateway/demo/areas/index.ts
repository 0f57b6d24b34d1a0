import { conversionsDemo } from './conversions.js';
import { ordersDemo } from './orders.js';
import { paymentsDemo } from './payments.js';
import { pricingDemo } from './pricing.js';
import { treasuryDemo } from './treasury.js';

export const AREAS = [pricingDemo, conversionsDemo, ordersDemo, treasuryDemo, paymentsDemo];
