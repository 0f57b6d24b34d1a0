import { addDays, HOUR_MS, MINUTE_MS } from '#shared/calendar/date';
import { dateIn, momentIn } from '#shared/calendar/zone';
import { midOf } from '#shared/money/market';
import { legsOf } from '#streams/rates/cross';
import type { RateSimulator } from '../adapters/rates/rate-simulator.js';
import {
  BLOCK_MS,
  blockStartOf,
  replaceCandles,
  saveBlocks,
  SECOND_MS,
  secondAt,
} from '../modules/market/pricing/index.js';
import type { Sql } from '../platform/db/tables.js';
import { HISTORY_DAYS, TENANTS } from './cast.js';

const AROUND_MS = 5 * MINUTE_MS;
/** More would slow the first start. */
const MOST_BLOCKS = 400;

/** The history's clock jumps, so the seconds around its latest quotes and orders are filled in from the simulator. */
export async function recordSimulatedSeconds(owner: Sql, rates: RateSimulator, until: Date): Promise<void> {
  const moments = await owner
    .selectFrom('quotes')
    .select(['pair', 'createdAt'])
    .unionAll(owner.selectFrom('orders').select(['pair', 'createdAt']))
    .orderBy('createdAt', 'desc')
    .execute();

  const wanted = new Map<string, { pair: string; startMs: number }>();
  for (const { pair: dealt, createdAt } of moments) {
    if (wanted.size >= MOST_BLOCKS) break;
    const lastMs = Math.min(until.getTime(), createdAt.getTime() + AROUND_MS);
    for (const pair of rates.pairs.includes(dealt) ? [dealt] : legsOf(dealt))
      for (
        let startMs = blockStartOf(createdAt.getTime() - AROUND_MS);
        startMs <= lastMs;
        startMs += BLOCK_MS
      )
        wanted.set(`${pair}${startMs}`, { pair, startMs });
  }

  const blocks = [...wanted.values()].map(({ pair, startMs }) => {
    const length = Math.min(BLOCK_MS, until.getTime() - startMs) / SECOND_MS;
    const seconds = Array.from({ length }, (_, place) => {
      const { bid, ask } = rates.tickAt(pair, startMs + place * SECOND_MS);
      return secondAt(Number(bid), Number(ask));
    });
    return { pair, startMs, seconds };
  });
  await saveBlocks(owner, blocks);
}

/** The history sleeps through each midnight, so the hour before it is filled in, for that day's closing market. */
export async function recordSimulatedCloses(owner: Sql, rates: RateSimulator, until: Date): Promise<void> {
  const midnights = TENANTS.flatMap(({ timeZone }) =>
    Array.from({ length: HISTORY_DAYS + 2 }, (_, back) =>
      momentIn(timeZone, addDays(dateIn(timeZone, until), -back), '00:00').getTime(),
    ),
  );
  for (const pair of rates.pairs) {
    const candles = [...new Set(midnights)].map((atMs) => {
      const close = midOf(rates.tickAt(pair, atMs)).toNumber();
      return {
        pair,
        interval: '1h' as const,
        startMs: atMs - HOUR_MS,
        open: close,
        high: close,
        low: close,
        close,
      };
    });
    await replaceCandles(owner, pair, candles);
  }
}
