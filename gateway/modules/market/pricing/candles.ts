import { groupBy } from 'es-toolkit/array';
import { sql } from 'kysely';
import type { Subscription } from 'rxjs';
import { baseOf, counterOf, pairOf, type Pair } from '#shared/money/pair';
import { CANDLE_INTERVALS, CANDLE_MS, type CandleInterval } from '#shared/modules/market/pricing/contract';
import type { Price } from '#shared/money/market';
import { extendCandle, type Candle } from '#streams/rates/candles';
import { legsOf } from '#streams/rates/cross';
import type { ReadContext } from '#gateway/platform/commands/context';
import type { Sql } from '#gateway/platform/db/tables';
import type { Platform, Service } from '#gateway/platform/module';
import { Pump } from '#gateway/platform/pump';
import type { LiveMarket } from './live-market.js';
import type { Span } from './record/seconds.js';

export interface PairCandle extends Candle {
  readonly pair: Pair;
  readonly interval: CandleInterval;
}

declare module '#gateway/platform/db/tables' {
  interface Tables {
    candles: Omit<PairCandle, 'startMs'> & { startMs: bigint };
  }
}

const CHART_CANDLES = 240;
const SAVE_EVERY_MS = 15_000;

/** Merges into what is stored, so that a candle survives a restart in the middle of its interval. */
async function saveCandles(owner: Sql, candles: readonly PairCandle[]): Promise<void> {
  await sql`
    insert into candles
    select * from json_to_recordset(${JSON.stringify(candles)})
      as given (pair text, interval text, "startMs" bigint, open float8, high float8, low float8, close float8)
    on conflict (pair, interval, start_ms) do update
      set high = greatest(candles.high, excluded.high), low = least(candles.low, excluded.low), close = excluded.close`.execute(
    owner,
  );
}

export async function replaceCandles(owner: Sql, pair: Pair, candles: readonly PairCandle[]): Promise<void> {
  await owner.transaction().execute(async (tx) => {
    await tx.deleteFrom('candles').where('pair', '=', pair).execute();
    await saveCandles(tx, candles);
  });
}

async function storedCandles(
  { tx }: ReadContext,
  pair: Pair,
  interval: CandleInterval,
  span?: Span,
): Promise<Candle[]> {
  let query = tx
    .selectFrom('candles')
    .selectAll()
    .where((where) => where.and({ pair, interval }));
  if (span)
    query = query
      .where('startMs', '>', BigInt(span.fromMs - CANDLE_MS[interval]))
      .where('startMs', '<=', BigInt(span.toMs));
  const rows = await query.orderBy('startMs', 'desc').limit(CHART_CANDLES).execute();
  return rows.map((row) => ({ ...row, startMs: Number(row.startMs) })).reverse();
}

/** A currency's opens and closes in US dollars, by the start of each candle. */
async function inDollars(context: ReadContext, currency: string, interval: CandleInterval, span?: Span) {
  const pair = pairOf(currency, 'USD');
  const value = (rate: number) => (baseOf(pair) === currency ? rate : 1 / rate);
  const candles = await storedCandles(context, pair, interval, span);
  return new Map(
    candles.map(({ startMs, open, close }) => [startMs, { open: value(open), close: value(close) }]),
  );
}

/** A cross with no ticks of its own is drawn from its legs, which cannot tell its highs and lows. */
export async function candlesOf(
  context: ReadContext,
  pair: Pair,
  interval: CandleInterval,
  span?: Span,
): Promise<Candle[]> {
  const own = await storedCandles(context, pair, interval, span);
  if (own.length > 0 || legsOf(pair).length === 0) return own;
  const bases = await inDollars(context, baseOf(pair), interval, span);
  const counters = await inDollars(context, counterOf(pair), interval, span);
  return [...bases].flatMap(([startMs, base]) => {
    const counter = counters.get(startMs);
    if (!counter) return [];
    const [open, close] = [base.open / counter.open, base.close / counter.close];
    return { startMs, open, close, high: Math.max(open, close), low: Math.min(open, close) };
  });
}

/** A stored mid, and the start of the minute in which it was seen. */
export interface StoredMid {
  readonly mid: number;
  readonly minuteMs: number;
}

/** The last mid stored before the start of a minute, or the first from then on. */
export async function storedMid(
  context: ReadContext,
  pair: Pair,
  side: 'before' | 'from',
  atMs: number,
): Promise<StoredMid | undefined> {
  const isBefore = side === 'before';
  async function of(direct: Pair): Promise<StoredMid | undefined> {
    const candle = await context.tx
      .selectFrom('candles')
      .selectAll()
      .where((where) => where.and({ pair: direct, interval: '1m' }))
      .where('startMs', isBefore ? '<' : '>=', BigInt(atMs))
      .orderBy('startMs', isBefore ? 'desc' : 'asc')
      .limit(1)
      .executeTakeFirst();
    return candle && { mid: isBefore ? candle.close : candle.open, minuteMs: Number(candle.startMs) };
  }

  const own = await of(pair);
  if (own) return own;
  const legs = new Map<Pair, StoredMid | undefined>();
  for (const leg of legsOf(pair)) legs.set(leg, await of(leg));
  return crossOfMids(pair, (leg) => legs.get(leg), side);
}

/** A cross is as far off as its further leg. */
export function crossOfMids(
  pair: Pair,
  midOf: (leg: Pair) => StoredMid | undefined,
  side: 'before' | 'from',
): StoredMid | undefined {
  const [base, counter] = legsOf(pair).map((leg) => {
    const found = midOf(leg);
    return found && { ...found, mid: counterOf(leg) === 'USD' ? found.mid : 1 / found.mid };
  });
  if (!base || !counter) return undefined;
  return {
    mid: base.mid / counter.mid,
    minuteMs: Math[side === 'before' ? 'min' : 'max'](base.minuteMs, counter.minuteMs),
  };
}

/** Gives, for any of these moments, the close of each pair's last candle that had ended, of whatever length. */
export async function closesBefore({ tx }: ReadContext, moments: readonly Date[]) {
  const lengths = CANDLE_INTERVALS.map((each) => sql`(${sql.lit(each)}, ${sql.lit(CANDLE_MS[each])})`);
  const { rows } = await sql<{ atMs: bigint; pair: Pair; mid: number; minuteMs: bigint }>`
    with recursive pairs as (
      select min(pair) as pair from candles
      union all select (select min(pair) from candles where pair > pairs.pair) from pairs where pair is not null
    )
    select at_ms, pairs.pair, last.* from unnest(${moments.map(Number)}::bigint[]) as at_ms, pairs, lateral (
      select close as mid, start_ms + length_ms - ${sql.lit(CANDLE_MS['1m'])} as minute_ms
      from (values ${sql.join(lengths)}) as lengths (name, length_ms), lateral (
        select close, start_ms from candles where pair = pairs.pair and interval = name and start_ms <= at_ms - length_ms
        order by start_ms desc limit 1
      ) as candle order by start_ms desc, length_ms desc limit 1
    ) as last`.execute(tx);
  const byMoment = groupBy(rows, ({ atMs }) => Number(atMs));
  return (moment: Date): ReadonlyMap<Pair, StoredMid> =>
    new Map(
      byMoment[moment.getTime()]?.map(({ pair, mid, minuteMs }) => [
        pair,
        { mid, minuteMs: Number(minuteMs) },
      ]),
    );
}

export function candleRecorder({ database, log }: Platform, market: LiveMarket): Service {
  const unsaved = new Map<string, PairCandle>();
  let subscription: Subscription | undefined;

  function record({ pair, bid, ask, atMs, stale }: Price): void {
    if (stale) return;
    for (const interval of CANDLE_INTERVALS) {
      const key = `${pair}${interval}${Math.floor(atMs / CANDLE_MS[interval])}`;
      unsaved.set(key, {
        ...extendCandle(unsaved.get(key), (Number(bid) + Number(ask)) / 2, atMs, CANDLE_MS[interval]),
        pair,
        interval,
      });
    }
  }

  async function save(): Promise<void> {
    const candles = [...unsaved.values()];
    unsaved.clear();
    if (candles.length > 0) await saveCandles(database.owner, candles);
  }

  const pump = new Pump(save, (err) => log.warn({ err }, 'Candles could not be saved'));
  return {
    start() {
      subscription = market.prices$.subscribe(record);
      pump.pollEvery(SAVE_EVERY_MS);
    },
    stop() {
      subscription?.unsubscribe();
      return pump.stop();
    },
  };
}
