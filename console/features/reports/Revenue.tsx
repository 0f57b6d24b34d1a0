import { Alert, Typography } from '@mui/material';
import { useMemo } from 'react';
import type { ReplyOf } from '#shared/contract/endpoint';
import type { Period } from '#shared/reports/period';
import { getRevenue, REVENUE_GROUPS, type RevenueGroup } from '#shared/reports/revenue';
import { wordsOf } from '#shared/text/words';
import { useTenant } from '#console/platform/hooks/context';
import { showMoney } from '#console/platform/hooks/use-format';
import { useQuery } from '#console/platform/hooks/use-query';
import { Figure, Figures } from '#console/ui/Figures';
import { columnsFor } from '#console/ui/grid/columns';
import { RowsGrid } from '#console/ui/grid/RowsGrid';
import { sumsOf } from '#console/ui/grid/use-export';
import { Page, Panel } from '#console/ui/Page';
import { WhenLoaded } from '#console/ui/States';
import { StatusChip } from '#console/ui/StatusChip';
import { usePeriod, useUrlValues } from '#console/ui/PeriodPicker';
import { DayChart } from '#console/ui/chart/DayChart';
import { GroupedPeriod } from './GroupedPeriod';

type Reply = ReplyOf<typeof getRevenue>;

const PARTS = [
  ['spread', 'Sales revenue'],
  ['spreadGlobal', 'Global revenue'],
  ['fees', 'Fees'],
  ['interest', 'Interest'],
  ['total', 'Total'],
] as const;

const AMOUNTS = PARTS.map(([key]) => key);

const group = columnsFor<Reply['groups'][number]>();
const posted = columnsFor<Reply['currencies'][number] & { id: string }>();
const POSTED_COLUMNS = [
  posted.text('currencyCode', 'Currency'),
  ...PARTS.map(([key, label]) => posted.number(key, label)),
  posted.custom('ledger', 'Ledger', ({ total, ledger, currencyCode }) =>
    total === ledger ? (
      <StatusChip label="Agrees" tone="good" />
    ) : (
      <StatusChip label={showMoney(ledger, currencyCode)} tone="bad" />
    ),
  ),
];

function Results({ revenue, by, period }: { revenue: Reply; by: RevenueGroup; period: Period }) {
  const currency = useTenant().baseCurrencyCode;
  const columns = useMemo(
    () => [
      by === 'day' ? group.date('name', 'Day') : group.name('name', wordsOf(by)),
      ...PARTS.map(([key, label]) => group.money(key, label, () => currency)),
    ],
    [by, currency],
  );
  const currencies = useMemo(
    () => revenue.currencies.map((row) => ({ id: row.currencyCode, ...row })),
    [revenue],
  );
  const empty = 'Nothing was earned in this period.';
  return (
    <>
      {revenue.unpriced.length > 0 && (
        <Alert severity="warning">{`There is no rate for ${revenue.unpriced.join(', ')}, so it is left out of the values in ${currency}.`}</Alert>
      )}
      <Figures>
        {PARTS.map(([key, label]) => (
          <Figure key={key} label={label}>
            {showMoney(revenue.total[key], currency)}
          </Figure>
        ))}
      </Figures>
      {revenue.days.length > 0 && (
        <Panel title={`By day, in ${currency}`}>
          <DayChart label="Revenue by day" days={revenue.days} />
        </Panel>
      )}
      <RowsGrid
        name={`Revenue by ${by}`}
        rows={revenue.groups}
        span={period}
        sums={sumsOf(AMOUNTS, () => currency)}
        columns={columns}
        empty={empty}
        minHeight={260}
      />
      <Typography variant="h2">As posted</Typography>
      <RowsGrid
        name="Revenue as posted"
        rows={currencies}
        span={period}
        sums={sumsOf(AMOUNTS, (row: { currencyCode: string }) => row.currencyCode)}
        columns={POSTED_COLUMNS}
        empty={empty}
        minHeight={210}
      />
    </>
  );
}

export function Revenue() {
  const [period, [params]] = [usePeriod('thisMonth'), useUrlValues()];
  const by = REVENUE_GROUPS.find((each) => each === params.get('by')) ?? 'client';
  return (
    <Page
      title="Revenue"
      subtitle="A deal's margin is earned when it settles. A past day keeps its closing rates, and today follows the market."
    >
      <GroupedPeriod period={period} groups={REVENUE_GROUPS} by={by} />
      <WhenLoaded loaded={useQuery(getRevenue, { query: { ...period, by } })}>
        {(revenue) => <Results revenue={revenue} by={by} period={period} />}
      </WhenLoaded>
    </Page>
  );
}
