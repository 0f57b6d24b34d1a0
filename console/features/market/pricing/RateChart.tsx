import { Box, ToggleButton, ToggleButtonGroup } from '@mui/material';
import { lazy, Suspense, useState } from 'react';
import type { Pair } from '#shared/money/pair';
import { CANDLE_INTERVALS, type CandleInterval } from '#shared/modules/market/pricing/contract';
import { showPair } from '#console/platform/hooks/use-format';
import { Panel } from '#console/ui/Page';
import type { Level } from './CandleChart';
import { usePricingText } from './messages';

// The chart library is large, so the page shows before it arrives.
const CandleChart = lazy(async () => ({ default: (await import('./CandleChart')).CandleChart }));

export function RateChart({
  pair,
  levels = [],
  height = 280,
}: {
  pair: Pair;
  levels?: readonly Level[];
  height?: number;
}) {
  const t = usePricingText();
  const [interval, chooseInterval] = useState<CandleInterval>('1m');
  const intervals = (
    <ToggleButtonGroup
      exclusive
      size="small"
      aria-label={t('interval')}
      value={interval}
      onChange={(_, next: CandleInterval | null) => next && chooseInterval(next)}
    >
      {CANDLE_INTERVALS.map((each) => (
        <ToggleButton key={each} value={each} sx={{ py: 0.25, px: 1.25, color: 'text.secondary' }}>
          {t(each)}
        </ToggleButton>
      ))}
    </ToggleButtonGroup>
  );
  return (
    <Panel title={t('chart', { pair: showPair(pair) })} action={intervals}>
      <Box sx={{ position: 'relative', height }}>
        <Suspense>
          <CandleChart pair={pair} interval={interval} levels={levels} />
        </Suspense>
      </Box>
    </Panel>
  );
}
