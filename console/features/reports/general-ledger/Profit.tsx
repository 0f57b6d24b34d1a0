import { Stack } from '@mui/material';
import { useMemo } from 'react';
import type { ReplyOf } from '#shared/contract/endpoint';
import { groupDigits } from '#shared/money/money';
import { getProfit, PROFIT_GROUPS, type ProfitGroup } from '#shared/reports/general-ledger';
import type { Period } from '#shared/reports/period';
import { wordsOf } from '#shared/text/words';
import { useQuery } from '#console/platform/hooks/use-query';
import { DayChart } from '#console/ui/chart/DayChart';
import { Figure, Figures } from '#console/ui/Figures';
import { columnsFor, Signed } from '#console/ui/grid/columns';
import { RowsGrid } from '#console/ui/grid/RowsGrid';
import { sumsOf } from '#console/ui/grid/use-export';
import { Columns, Page, Panel } from '#console/ui/Page';
import { usePeriod, useUrlValues } from '#console/ui/PeriodPicker';
import { PlainTable } from '#console/ui/PlainTable';
import { WhenLoaded } from '#console/ui/States';
import { GroupedPeriod } from '../GroupedPeriod';
import { BasisNotice } from './BasisNotice';

type Reply = ReplyOf<typeof getProfit>;

const FIGURES = [
  ['realised', 'Realised'],
  ['unrealised', 'Unrealised'],
  ['total', 'Profit'],
] as const;

const BRIDGES = [
  ['revenue', 'From Revenue'],
  ['risk', 'From Risk and hedging'],
  ['ledger', 'From the trial balance'],
] as const;

const group = columnsFor<Reply['groups'][number]>();
const part = columnsFor<Reply['parts'][number] & { id: string; kind: string }>();

/** Losses sort last, and must not be left below the fold of a grid. */
const heightFor = (rows: readonly unknown[]) => 72 + 36 * Math.min(Math.max(rows.length, 3), 31);

function Bridges({ profit }: { profit: Reply }) {
  const total = [<b key="name">Profit</b>, <b key="amount">{groupDigits(profit.total)}</b>];
  return (
    <Stack spacing={1.5}>
      {BRIDGES.map(([key, title]) => (
        <Panel key={key} title={title}>
          <PlainTable
            name={`Bridge ${title.toLowerCase()}`}
            headers={['Step', profit.currencyCode]}
            figuresFrom={1}
            rows={[...profit.bridge[key].map(({ name, amount }) => [name, groupDigits(amount)]), total]}
          />
        </Panel>
      ))}
    </Stack>
  );
}

function Results({ profit, by, period }: { profit: Reply; by: ProfitGroup; period: Period }) {
  const currency = profit.currencyCode;
  const [groupColumns, partColumns] = useMemo(
    () => [
      [
        by === 'day' ? group.date('name', 'Day') : group.name('name', wordsOf(by)),
        ...FIGURES.map(([key, label]) => group.signed(key, label, () => currency)),
      ],
      [
        part.name('name', 'Account'),
        part.text('kind', 'Kind'),
        part.signed('amount', 'Amount', () => currency),
      ],
    ],
    [by, currency],
  );
  const parts = useMemo(
    () =>
      profit.parts.map((row) => ({
        ...row,
        id: row.account,
        kind: row.isRealised ? 'Realised' : 'Unrealised',
      })),
    [profit],
  );
  const empty = 'Nothing was gained or lost in this period.';
  return (
    <>
      <BasisNotice basis={profit} to={period.to} />
      <Figures>
        {FIGURES.map(([key, label]) => (
          <Figure key={key} label={label}>
            <Signed amount={profit[key]} currency={currency} />
          </Figure>
        ))}
      </Figures>
      {profit.days.length > 0 && (
        <Panel title={`By day, in ${currency}`}>
          <DayChart label="Profit by day" days={profit.days} />
        </Panel>
      )}
      <RowsGrid
        name={`Profit by ${by}`}
        rows={profit.groups}
        columns={groupColumns}
        span={period}
        sums={sumsOf(
          FIGURES.map(([key]) => key),
          () => currency,
        )}
        empty={empty}
        minHeight={heightFor(profit.groups)}
      />
      <Columns ratio={[1, 1]}>
        <RowsGrid
          name="Profit by account"
          rows={parts}
          columns={partColumns}
          span={period}
          sums={{ amount: () => currency }}
          empty={empty}
          minHeight={heightFor(parts)}
        />
        <Bridges profit={profit} />
      </Columns>
    </>
  );
}

export function Profit() {
  const [period, [params]] = [usePeriod('thisMonth'), useUrlValues()];
  const by = PROFIT_GROUPS.find((each) => each === params.get('by')) ?? 'product';
  return (
    <Page
      title="Profit"
      subtitle="Revenue, trading and costs, with whatever is open valued at each day's closing market."
    >
      <GroupedPeriod period={period} groups={PROFIT_GROUPS} by={by} />
      <WhenLoaded loaded={useQuery(getProfit, { query: { ...period, by } })}>
        {(profit) => <Results profit={profit} by={by} period={period} />}
      </WhenLoaded>
    </Page>
  );
}
