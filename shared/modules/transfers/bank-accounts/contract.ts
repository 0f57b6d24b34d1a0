export * from './collection-accounts.js';
export * from './funding-accounts.js';
export * from './funding-refusals.js';
export * from './virtual-accounts.js';
export * from './whitelist.js';
