export * from './debits.js';
export * from './deposits.js';
export * from './refunds.js';
export * from './refusals.js';
export * from './suspense.js';
