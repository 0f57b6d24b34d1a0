export * from './instructing.js';
export * from './payment.js';
export * from './refusals.js';
export * from './send-money.js';
export * from './settlement.js';
