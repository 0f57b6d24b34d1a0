import type { Clock } from '#gateway/platform/clock';
import type { Database } from '#gateway/platform/db/database';
import { FixOrders, fixProvider } from './orders.js';
import { FixPrices } from './prices.js';
import { FixSession } from './session.js';
import type { FixSettings } from './settings.js';

export type { FixSession } from './session.js';
export { readFixSettings } from './settings.js';

/** The sessions connect when the gateway starts them. */
export function fixAdapters(settings: readonly FixSettings[], database: Database, clock: Clock) {
  const fixSessions = settings.map((each) => new FixSession(each, database, clock));
  const byTenant = new Map<string, FixOrders>();
  for (const session of fixSessions) {
    const { tenant } = session.settings;
    if (tenant) byTenant.set(tenant, new FixOrders(session, tenant, database, clock));
  }
  return {
    fixSessions,
    fixPrices: fixSessions
      .filter((each) => each.settings.pairs.length > 0)
      .map((each) => new FixPrices(each, clock)),
    provider: fixProvider(byTenant),
  };
}
