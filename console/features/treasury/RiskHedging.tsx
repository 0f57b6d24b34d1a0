import { Box, Stack, Typography } from '@mui/material';
import { useCallback, useMemo } from 'react';
import { map, shareReplay, type Observable } from 'rxjs';
import { baseOf, counterOf } from '#shared/money/pair';
import { positionsFeed } from '#shared/treasury/contract';
import { diffRows } from '#streams/live/diff';
import { foldFrames } from '#streams/live/follow';
import {
  liveExposure,
  valuationPairs,
  type Exposure,
  type PairExposure,
  type Position,
} from '#streams/risk/exposure';
import { useTenant } from '#console/platform/hooks/context';
import { useFrames } from '#console/platform/hooks/use-feed';
import { useObservable } from '#console/platform/hooks/use-observable';
import { useWithMarket } from '#console/platform/hooks/use-prices';
import { Flag } from '#console/ui/Flag';
import { columnsFor, Signed } from '#console/ui/grid/columns';
import { LiveGrid } from '#console/ui/grid/LiveGrid';
import { Page, Panel } from '#console/ui/Page';
import { StatusChip } from '#console/ui/StatusChip';

const column = columnsFor<PairExposure>();

const columnsIn = (currency: string) => [
  column.pair('currencyPair'),
  column.number('deals', 'Deals', { flex: 0, width: 76 }),
  column.signed('baseAmount', 'Base position', (row) => baseOf(row.currencyPair), {
    enableCellChangeFlash: true,
  }),
  column.signed('counterAmount', 'Counter position', (row) => counterOf(row.currencyPair), {
    enableCellChangeFlash: true,
  }),
  column.signed('tradingProfit', 'Trading profit', () => currency),
  column.signed('salesProfit', 'Sales margin', () => currency),
  column.signed('totalProfit', 'Total profit', () => currency),
  column.custom(
    'stale',
    'Price',
    ({ stale }) => <StatusChip tone={stale ? 'attention' : 'good'} label={stale ? 'Stale' : 'Live'} />,
    { flex: 0, width: 96 },
  ),
];

const TOTALS = [
  ['totalProfit', 'Total profit'],
  ['tradingProfit', 'Trading profit'],
  ['salesProfit', 'Sales margin'],
] as const;

function Summary({ exposure$, currency }: { exposure$: Observable<Exposure>; currency: string }) {
  const exposure = useObservable(exposure$).value;
  const positions = (exposure?.currencies ?? []).toSorted((a, b) => a.id.localeCompare(b.id));
  const largest = Math.max(1, ...positions.map(({ value }) => Math.abs(Number(value))));

  return (
    <Box sx={{ display: 'grid', gap: 1.5, gridTemplateColumns: '240px minmax(0, 1fr)' }}>
      <Stack spacing={1.5}>
        {TOTALS.map(([key, label]) => (
          <Panel key={key} title={label} sx={{ flex: 1 }}>
            <Typography sx={{ fontSize: '1.3rem', fontWeight: 650, mt: -0.5 }}>
              <Signed amount={exposure?.[key] ?? null} currency={currency} />
            </Typography>
          </Panel>
        ))}
      </Stack>
      <Panel title={`Net position by currency, and its worth in ${currency}`}>
        <Box
          sx={{
            display: 'grid',
            gridTemplateColumns: 'auto auto 1fr auto',
            alignItems: 'center',
            columnGap: 2,
            rowGap: 0.75,
            textAlign: 'right',
          }}
        >
          {positions.map(({ id, amount, value }) => {
            const share = (50 * Math.abs(Number(value))) / largest;
            const isShort = Number(amount) < 0;
            return (
              <Box key={id} sx={{ display: 'contents' }}>
                <Flag code={id} width={20} />
                <Signed amount={amount} currency={id} />
                <Box
                  sx={{ height: 10, borderRadius: '2px', bgcolor: isShort ? 'error.main' : 'success.main' }}
                  style={{ width: `${share}%`, marginLeft: `${isShort ? 50 - share : 50}%` }}
                />
                <Signed amount={value} currency={currency} />
              </Box>
            );
          })}
        </Box>
      </Panel>
    </Box>
  );
}

export function RiskHedging() {
  const currency = useTenant().baseCurrencyCode;
  const frames$ = useFrames(positionsFeed, {});
  const pairsOf = useCallback(
    (positions: readonly Position[]) => valuationPairs(positions, currency),
    [currency],
  );
  const priced$ = useWithMarket(
    useMemo(() => frames$.pipe(foldFrames()), [frames$]),
    pairsOf,
  );
  const exposure$ = useMemo(
    () => priced$.pipe(liveExposure(currency), shareReplay({ bufferSize: 1, refCount: true })),
    [priced$, currency],
  );
  const changes$ = useMemo(
    () =>
      exposure$.pipe(
        map((exposure) => exposure.pairs),
        diffRows(),
      ),
    [exposure$],
  );

  return (
    <Page
      title="Risk and hedging"
      subtitle="The house's side of every booked deal, at cost, valued at the live mid."
    >
      <Summary exposure$={exposure$} currency={currency} />
      <LiveGrid
        name="Positions"
        changes$={changes$}
        columns={useMemo(() => columnsIn(currency), [currency])}
        empty="No deal has been booked yet."
      />
    </Page>
  );
}
