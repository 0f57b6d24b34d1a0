import { Box, useTheme } from '@mui/material';
import { HistogramSeries } from 'lightweight-charts';
import { useEffect, useRef } from 'react';
import { addDays } from '#shared/calendar/date';
import { useFormat } from '#console/platform/hooks/use-format';
import { drawChart, keepFitted } from './draw-chart';

const WHOLE = new Intl.NumberFormat('en-AU', { maximumFractionDigits: 0 });

interface DayChartProps {
  readonly label: string;
  /** Oldest first. */
  readonly days: readonly { day: string; total: string }[];
  /** A balance carries over the days that are not given. A flow is zero on them. */
  readonly isBalance?: boolean;
}

export function DayChart({ label, days, isBalance }: DayChartProps) {
  const container = useRef<HTMLDivElement>(null);
  const [theme, format] = [useTheme(), useFormat()];

  useEffect(() => {
    const [first, last] = [days[0], days.at(-1)];
    if (!container.current || !first || !last) return;
    const chart = drawChart(container.current, theme, format);
    const show = (day: string) => format.date(day);
    chart.applyOptions({
      localization: { timeFormatter: show },
      timeScale: { timeVisible: false, tickMarkFormatter: show, tickMarkMaxCharacterLength: 12 },
    });
    const totals = new Map(days.map(({ day, total }) => [day, Number(total)]));
    const bars = [];
    for (let [time, value] = [first.day, 0]; time <= last.day; time = addDays(time, 1)) {
      value = totals.get(time) ?? (isBalance ? value : 0);
      bars.push({ time, value, color: theme.palette[value < 0 ? 'error' : 'primary'].main });
    }
    const priceFormat = {
      type: 'custom',
      formatter: (value: number) => WHOLE.format(value),
      minMove: 1,
    } as const;
    chart
      .addSeries(HistogramSeries, { priceFormat, priceLineVisible: false, lastValueVisible: false })
      .setData(bars);
    keepFitted(chart);
    return () => chart.remove();
  }, [days, isBalance, theme, format]);

  return <Box ref={container} role="figure" aria-label={label} sx={{ height: 190 }} />;
}
