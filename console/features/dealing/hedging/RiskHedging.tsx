import { Box, Stack, ToggleButton, ToggleButtonGroup, Typography } from '@mui/material';
import { useEffect, useMemo, useRef, useState } from 'react';
import { map, type Observable } from 'rxjs';
import { baseOf, counterOf } from '#shared/money/pair';
import { coverPosition, coversFeed } from '#shared/modules/dealing/hedging/contract';
import { diffRows } from '#streams/live/diff';
import type { Exposure, PairExposure } from '#streams/risk/exposure';
import { useMay, useTenant } from '#console/platform/hooks/context';
import { useCommand, type Command } from '#console/platform/hooks/use-command';
import { useRows } from '#console/platform/hooks/use-feed';
import { useFormat } from '#console/platform/hooks/use-format';
import { CommandFeedback } from '#console/ui/form/Form';
import { columnsFor, Signed } from '#console/ui/grid/columns';
import { LiveGrid } from '#console/ui/grid/LiveGrid';
import { sumsOf } from '#console/ui/grid/use-export';
import { Columns, Page, Panel } from '#console/ui/Page';
import { ScreenButton, ScreenLink } from '#console/ui/ScreenLink';
import { StatusChip } from '#console/ui/StatusChip';
import { RETRY_AFTER_MS } from '#console/platform/loaded';
import { useAside } from '#console/platform/hooks/use-loaded';
import { useLoaded } from '#console/platform/hooks/use-loaded';
import { mapLoaded } from '#console/platform/loaded';
import { WhenLoaded } from '#console/ui/States';
import { CoverActions } from './CoverActions';
import { CurrencyPositions } from './CurrencyPositions';
import { ProfitChart } from './ProfitChart';
import { useExposure } from './use-exposure';

type Grouping = 'pairs' | 'dates';
type Send = Command<typeof coverPosition>['run'];

const column = columnsFor<PairExposure>();
const FLASHING = { enableCellChangeFlash: true };
const PROFIT = { minWidth: 120 };

function ValueDate({ date }: { date: string | null | undefined }) {
  const format = useFormat();
  return date ? format.date(date) : 'Past dates';
}

const columnsIn = (currency: string, grouping: Grouping, send: Send | undefined) => [
  { ...column.pair('currencyPair'), initialSort: grouping === 'pairs' ? ('asc' as const) : null },
  grouping === 'pairs'
    ? column.number('deals', 'Trades', { flex: 0, width: 64, minWidth: 64 })
    : column.custom('valueDate', 'Value date', (row) => <ValueDate date={row.valueDate} />, {
        flex: 0,
        width: 108,
        initialSort: 'asc',
      }),
  column.signed('baseAmount', 'Base position', (row) => baseOf(row.currencyPair), {
    ...FLASHING,
    minWidth: 144,
  }),
  column.signed('optionDelta', 'Of it, option delta', (row) => baseOf(row.currencyPair), { minWidth: 124 }),
  column.signed('counterAmount', 'Counter position', (row) => counterOf(row.currencyPair), FLASHING),
  column.signed('tradingProfit', 'Trading profit', () => currency, PROFIT),
  column.signed('salesProfit', 'Sales margin', () => currency, PROFIT),
  column.signed('totalProfit', 'Total profit', () => currency, PROFIT),
  column.custom(
    'stale',
    'Price',
    ({ stale }) => (
      <Box
        component="span"
        sx={{ color: stale ? 'warning.main' : 'text.secondary', fontWeight: stale ? 700 : undefined }}
      >
        {stale ? 'Stale' : 'Live'}
      </Box>
    ),
    { flex: 0, width: 64 },
  ),
  ...(send ? [column.actions((row) => <CoverActions position={row} send={send} />, 152)] : []),
];

const TOTALS = [
  ['totalProfit', 'Total'],
  ['tradingProfit', 'Trading'],
  ['salesProfit', 'Sales margin'],
] as const;

function Summary({ exposure$, currency }: { exposure$: Observable<Exposure>; currency: string }) {
  const exposure = useLoaded(exposure$, { retryAfterMs: RETRY_AFTER_MS });
  return (
    <Columns ratio={[5, 6]}>
      <Panel title="Profit" sx={{ alignSelf: 'stretch', display: 'flex', flexDirection: 'column' }}>
        <WhenLoaded loaded={exposure} rows={1}>
          {(totals) => (
            <Box sx={{ display: 'flex', flexWrap: 'wrap', columnGap: 1, '& > div': { flex: 1 } }}>
              {TOTALS.map(([key, label]) => (
                <div key={key}>
                  <Typography variant="body2" color="textSecondary">
                    {label}
                  </Typography>
                  <Typography sx={{ fontSize: '1.05rem', fontWeight: 650 }}>
                    <Signed amount={totals[key]} currency={currency} />
                  </Typography>
                </div>
              ))}
            </Box>
          )}
        </WhenLoaded>
        <ProfitChart exposure$={exposure$} />
      </Panel>
      <CurrencyPositions positions={mapLoaded(exposure, ({ currencies }) => currencies)} />
    </Columns>
  );
}

function CoversInFlight() {
  const count = useAside(useRows(coversFeed, { status: ['sending', 'unanswered'] }))?.length;
  return (
    Boolean(count) && (
      <ScreenLink to="covers">
        <StatusChip tone="attention" label={`Covers awaiting an answer, not counted below: ${count}`} />
      </ScreenLink>
    )
  );
}

export function RiskHedging() {
  const currency = useTenant().baseCurrencyCode;
  const mayCover = useMay()(coverPosition.access);
  const [grouping, setGrouping] = useState<Grouping>('pairs');
  const exposure$ = useExposure();
  const changes$ = useMemo(
    () =>
      exposure$.pipe(
        map((exposure) => exposure[grouping]),
        diffRows(),
      ),
    [exposure$, grouping],
  );

  // The columns must not be rebuilt each time that the command's state changes.
  const cover = useCommand(coverPosition);
  const latest = useRef(cover);
  useEffect(() => void (latest.current = cover));
  const columns = useMemo(
    () => columnsIn(currency, grouping, mayCover ? (...call) => latest.current.run(...call) : undefined),
    [currency, grouping, mayCover],
  );

  return (
    <Page
      title="Risk and hedging"
      subtitle="Client deals and covers at cost, and options by their delta, valued at the live mid for their dates."
      actions={<ScreenButton to="whatIf">What if…</ScreenButton>}
    >
      <Summary exposure$={exposure$} currency={currency} />
      <Stack direction="row" sx={{ alignItems: 'center', gap: 2 }}>
        <ToggleButtonGroup
          exclusive
          size="small"
          value={grouping}
          onChange={(_, next: Grouping | null) => next && setGrouping(next)}
        >
          <ToggleButton value="pairs">By pair</ToggleButton>
          <ToggleButton value="dates">By value date</ToggleButton>
        </ToggleButtonGroup>
        <CoversInFlight />
      </Stack>
      <CommandFeedback command={cover} />
      <LiveGrid
        key={grouping}
        name={grouping === 'pairs' ? 'Positions' : 'Positions by date'}
        changes$={changes$}
        columns={columns}
        empty="No deal has been booked yet."
        sums={{
          baseAmount: (row) => baseOf(row.currencyPair),
          counterAmount: (row) => counterOf(row.currencyPair),
          ...sumsOf(['tradingProfit', 'salesProfit', 'totalProfit'], () => currency),
        }}
      />
    </Page>
  );
}
