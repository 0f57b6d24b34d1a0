import { Box, useTheme } from '@mui/material';
import { BaselineSeries, type UTCTimestamp } from 'lightweight-charts';
import { useEffect, useRef } from 'react';
import { retry, throttleTime, type Observable } from 'rxjs';
import { getProfitHistory } from '#shared/modules/dealing/hedging/contract';
import type { Exposure } from '#streams/risk/exposure';
import { useFormat } from '#console/platform/hooks/use-format';
import { useQuery } from '#console/platform/hooks/use-query';
import { drawChart, keepFitted } from '#console/ui/chart/draw-chart';
import { RETRY_AFTER_MS } from '#console/platform/loaded';
import { useAside } from '#console/platform/hooks/use-loaded';

const REDRAW_EVERY_MS = 500;
const WHOLE = new Intl.NumberFormat('en-AU', { maximumFractionDigits: 0 });

/** The total profit at each of the gateway's marks, ending in a point that follows the market. */
export function ProfitChart({ exposure$ }: { exposure$: Observable<Exposure> }) {
  const container = useRef<HTMLDivElement>(null);
  const [theme, format] = [useTheme(), useFormat()];
  const marks = useAside(useQuery(getProfitHistory, {}));

  useEffect(() => {
    if (!container.current || !marks) return;
    const chart = drawChart(container.current, theme, format);
    const series = chart.addSeries(BaselineSeries, {
      topLineColor: theme.palette.success.main,
      bottomLineColor: theme.palette.error.main,
      lineWidth: 2,
      priceFormat: { type: 'custom', formatter: (value: number) => WHOLE.format(value), minMove: 1 },
    });
    const bySecond = new Map(
      marks.map((mark) => [
        Math.floor(Date.parse(mark.at) / 1000),
        Number(mark.tradingProfit) + Number(mark.salesProfit),
      ]),
    );
    series.setData([...bySecond].map(([time, value]) => ({ time: time as UTCTimestamp, value })));
    keepFitted(chart);

    const time = Math.max(
      Math.floor(Date.now() / 1000),
      ...[...bySecond.keys()].map((second) => second + 1),
    ) as UTCTimestamp;
    const live = exposure$
      .pipe(
        // The figures above it show why it failed.
        retry({ delay: RETRY_AFTER_MS }),
        throttleTime(REDRAW_EVERY_MS, undefined, { leading: true, trailing: true }),
      )
      .subscribe(({ totalProfit }) => {
        if (totalProfit !== null) series.update({ time, value: Number(totalProfit) });
        chart.timeScale().fitContent();
      });
    return () => {
      live.unsubscribe();
      chart.remove();
    };
  }, [exposure$, marks, theme, format]);

  return (
    <Box
      ref={container}
      role="figure"
      aria-label="Total profit over time"
      sx={{ flex: 1, minHeight: 150, mt: 1 }}
    />
  );
}
