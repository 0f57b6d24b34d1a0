/** Candles only draw charts, so they hold floats. */
export interface Candle {
  readonly startMs: number;
  readonly open: number;
  readonly high: number;
  readonly low: number;
  readonly close: number;
}

/** The candle that holds this rate: the current one stretched, or a new one when its interval has passed. */
export function extendCandle(
  current: Candle | undefined,
  rate: number,
  atMs: number,
  intervalMs: number,
): Candle {
  const startMs = atMs - (atMs % intervalMs);
  if (!current || startMs > current.startMs)
    return { startMs, open: rate, high: rate, low: rate, close: rate };
  return { ...current, high: Math.max(current.high, rate), low: Math.min(current.low, rate), close: rate };
}
