import { midOf } from '#shared/money/market';
import type { Sql } from '#gateway/platform/db/tables';
import type { Platform, Service } from '#gateway/platform/module';
import { triggerWatch } from '../orders/index.js';
import type { LiveMarket } from '../../market/pricing/index.js';
import { recordTouch } from './commands/barrier.js';

async function watchedBarriers(owner: Sql, ids?: string[]) {
  const query = owner
    .selectFrom('options')
    .select(['id', 'tenantId', 'companyId', 'pair', 'terms'])
    .where('watching', '=', true)
    .orderBy('seq');
  const rows = await (ids ? query.where('id', 'in', ids) : query).execute();
  return rows.map(({ terms, ...row }) => ({
    ...row,
    side: terms.barrierType === 'up' ? ('sell' as const) : ('buy' as const),
    triggerRate: terms.barrier ?? '0',
  }));
}

/** A barrier rests like an order, in a market whose bid and ask are both the mid. So a gap through it is a touch. */
export function barrierWatch(platform: Platform, market: LiveMarket): Service {
  function priceOf(pair: string) {
    const price = market.priceOf(pair);
    const mid = price ? midOf(price).toFixed() : '';
    return price && { ...price, bid: mid, ask: mid };
  }
  return triggerWatch(
    platform,
    { prices$: market.prices$, priceOf },
    { topic: 'option', resting: watchedBarriers, record: recordTouch },
  );
}
