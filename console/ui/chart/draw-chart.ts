import type { Theme } from '@mui/material/styles';
import { createChart, TickMarkType, type IChartApi, type Time } from 'lightweight-charts';
import type { Formats } from '#console/platform/hooks/use-format';

/** Spreads a chart's points over its whole width, which it learns only after it is drawn. */
export function keepFitted(chart: IChartApi): void {
  const scale = chart.timeScale();
  scale.fitContent();
  scale.subscribeSizeChange(() => scale.fitContent());
}

export function drawChart(
  container: HTMLElement,
  { palette, typography }: Theme,
  format: Formats,
): IChartApi {
  const msOf = (time: Time) => Number(time) * 1000;
  return createChart(container, {
    autoSize: true,
    layout: {
      background: { color: 'transparent' },
      textColor: palette.text.secondary,
      fontFamily: typography.fontFamily,
      fontSize: 11,
    },
    grid: { vertLines: { visible: false }, horzLines: { color: palette.divider } },
    rightPriceScale: { borderVisible: false },
    handleScroll: { vertTouchDrag: false, mouseWheel: false },
    handleScale: { mouseWheel: false },
    localization: { locale: 'en-AU', timeFormatter: (time: Time) => format.shortMoment(msOf(time)) },
    timeScale: {
      borderVisible: false,
      timeVisible: true,
      fixLeftEdge: true,
      lockVisibleTimeRangeOnResize: true,
      tickMarkFormatter: (time: Time, type: TickMarkType) =>
        type >= TickMarkType.Time ? format.time(msOf(time)) : format.day(msOf(time)),
    },
  });
}
