export * from './amendments.js';
export * from './booking.js';
export * from './conversion.js';
export * from './hrr.js';
export * from './refusals.js';
