export * from './facilities.js';
export * from './loans.js';
export * from './refusals.js';
