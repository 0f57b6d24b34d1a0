export * from './options.js';
export * from './pricing.js';
export * from './quotations.js';
export * from './refusals.js';
