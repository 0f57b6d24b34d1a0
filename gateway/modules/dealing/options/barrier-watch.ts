import { midOf, type Price } from '#shared/money/market';
import type { Sql } from '#gateway/platform/db/tables';
import type { Platform, Service } from '#gateway/platform/module';
import { triggerWatch } from '../orders/index.js';
import type { LiveMarket } from '../../market/pricing/index.js';
import { recordTouch } from './commands/barrier.js';

async function watchedBarriers(owner: Sql, ids?: string[]) {
  const query = owner
    .selectFrom('options')
    .select(['id', 'tenantId', 'companyId', 'pair', 'terms', 'timeline'])
    .where('watching', '=', true)
    .orderBy('seq');
  const rows = await (ids ? query.where('id', 'in', ids) : query).execute();
  return rows.map(({ terms, timeline, ...row }) => ({
    ...row,
    side: terms.barrierType === 'up' ? ('sell' as const) : ('buy' as const),
    triggerRate: terms.barrier ?? '0',
    // Its window opens, and a false tick is dismissed, by a step.
    restsSince: new Date(timeline.at(-1)?.at ?? 0),
  }));
}

/** A barrier rests like an order, in a market whose bid and ask are both the mid. So a gap through it is a touch. */
function atMid(price: Price): Price {
  const mid = midOf(price).toFixed();
  return { ...price, bid: mid, ask: mid };
}

export const barrierWatch = (platform: Platform, market: LiveMarket): Service =>
  triggerWatch(platform, market, {
    topic: 'option',
    resting: watchedBarriers,
    record: recordTouch,
    seen: atMid,
  });
