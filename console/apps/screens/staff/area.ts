import type { Screen } from '#console/platform/app-definition';

/** One area's routes in the staff app. */
export type AreaScreens = readonly Screen[];

/** The staff menu's headings, in order. */
export const STAFF_GROUPS = {
  business: 'Business centre',
  settlement: 'Settlement',
  cash: 'Cash management',
  books: 'Books',
  reports: 'Reports',
  market: 'Market',
  service: 'Client service',
  clients: 'Client management',
  individuals: 'Individuals',
  credit: 'Credit and risk',
  compliance: 'Compliance',
  senior: 'Senior management',
  system: 'System',
} as const;
