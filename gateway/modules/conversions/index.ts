import type { Module } from '#gateway/platform/module';
import { conversionRows } from './queries.js';
import { jobs, schedules } from './reactions.js';
import { routes } from './routes.js';
import { conversions } from './store.js';

export { bookConversion, bookFilledOrder } from './commands/book.js';
export { UNSETTLED, type Conversion } from './conversion.js';

export { unsettledConversions } from './store.js';

export const getConversion = conversions.get;

export const conversionsModule: Module = { feeds: [conversionRows], routes, jobs, schedules };
