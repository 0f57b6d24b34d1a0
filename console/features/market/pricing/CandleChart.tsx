import { Box, useTheme } from '@mui/material';
import { alpha, type Theme } from '@mui/material/styles';
import {
  AreaSeries,
  CandlestickSeries,
  LineStyle,
  type AutoscaleInfoProvider,
  type IChartApi,
  type ISeriesApi,
  type UTCTimestamp,
} from 'lightweight-charts';
import { useEffect, useRef, useState } from 'react';
import { rateDecimals, type Pair } from '#shared/money/pair';
import { CANDLE_MS, getCandles, type CandleInterval } from '#shared/modules/market/pricing/contract';
import { extendCandle, type Candle } from '#streams/rates/candles';
import { useServices } from '#console/platform/hooks/context';
import { useFormat } from '#console/platform/hooks/use-format';
import { useStable } from '#console/platform/hooks/use-observable';
import { useMarket } from '#console/platform/hooks/use-prices';
import { useQuery } from '#console/platform/hooks/use-query';
import { drawChart, keepFitted } from '#console/ui/chart/draw-chart';
import { useAside } from '#console/platform/hooks/use-loaded';

/** A rate to mark across the chart, such as an order's. */
export interface Level {
  readonly rate: string;
  readonly label: string;
  /** The scale stretches to show it. Otherwise it does so only for a level that is near. */
  readonly inView?: boolean;
}

const NEAR = 0.005;

function stretchedTo(levels: readonly Level[]): AutoscaleInfoProvider {
  return (ofCandles) => {
    const scale = ofCandles();
    if (!scale?.priceRange) return scale;
    const { minValue, maxValue } = scale.priceRange;
    const isNear = (rate: number) => rate > minValue * (1 - NEAR) && rate < maxValue * (1 + NEAR);
    const rates = levels
      .filter(({ rate, inView }) => inView || isNear(Number(rate)))
      .map(({ rate }) => Number(rate));
    return {
      ...scale,
      priceRange: { minValue: Math.min(minValue, ...rates), maxValue: Math.max(maxValue, ...rates) },
    };
  };
}

type Series = ISeriesApi<'Area' | 'Candlestick'>;

const pointOf = (candle: Candle) => ({
  ...candle,
  time: (candle.startMs / 1000) as UTCTimestamp,
  value: candle.close,
});

function addSeries(chart: IChartApi, pair: Pair, { palette }: Theme, asCandles: boolean): Series {
  const priceFormat = {
    type: 'price',
    precision: rateDecimals(pair),
    minMove: 10 ** -rateDecimals(pair),
  } as const;
  const [up, down, line] = [palette.success.main, palette.error.main, palette.primary.main];
  return asCandles
    ? chart.addSeries(CandlestickSeries, {
        priceFormat,
        upColor: up,
        wickUpColor: up,
        downColor: down,
        wickDownColor: down,
        borderVisible: false,
      })
    : chart.addSeries(AreaSeries, {
        priceFormat,
        lineColor: line,
        lineWidth: 2,
        topColor: alpha(line, 0.2),
        bottomColor: alpha(line, 0),
      });
}

export function CandleChart({
  pair,
  interval,
  levels,
}: {
  pair: Pair;
  interval: CandleInterval;
  levels: readonly Level[];
}) {
  const [theme, format, marketOf] = [useTheme(), useFormat(), useMarket()];
  const asCandles = useServices().app === 'staff';
  const history = useAside(useQuery(getCandles, { query: { pair, interval } }));
  const container = useRef<HTMLDivElement>(null);
  const [drawn, setDrawn] = useState<{ series: Series; isGone: boolean }>();
  const stableLevels = useStable(levels);

  useEffect(() => {
    if (!container.current || !history) return;
    const chart = drawChart(container.current, theme, format);
    const current = { series: addSeries(chart, pair, theme, asCandles), isGone: false };
    current.series.setData(history.map(pointOf));
    if (!asCandles) keepFitted(chart);
    setDrawn(current);

    let candle = history.at(-1);
    const ticks = marketOf([pair]).subscribe((market) => {
      const price = market.priceOf(pair);
      if (!price || price.stale) return;
      candle = extendCandle(
        candle,
        (Number(price.bid) + Number(price.ask)) / 2,
        price.atMs,
        CANDLE_MS[interval],
      );
      current.series.update(pointOf(candle));
    });
    return () => {
      ticks.unsubscribe();
      current.isGone = true;
      chart.remove();
    };
  }, [history, pair, interval, theme, format, marketOf, asCandles]);

  useEffect(() => {
    if (!drawn || drawn.isGone) return;
    drawn.series.applyOptions({ autoscaleInfoProvider: stretchedTo(stableLevels) });
    const style = { color: theme.palette.warning.main, lineStyle: LineStyle.Dashed };
    const lines = stableLevels.map(({ rate, label }) =>
      drawn.series.createPriceLine({ ...style, price: Number(rate), title: label }),
    );
    return () => lines.forEach((line) => drawn.isGone || drawn.series.removePriceLine(line));
  }, [drawn, stableLevels, theme]);

  return <Box ref={container} sx={{ position: 'absolute', inset: 0 }} />;
}
