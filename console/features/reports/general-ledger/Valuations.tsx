import { useMemo } from 'react';
import type { ReplyOf } from '#shared/contract/endpoint';
import { baseOf, counterOf } from '#shared/money/pair';
import { getValuations } from '#shared/reports/valuation';
import { wordsOf } from '#shared/text/words';
import { useQuery } from '#console/platform/hooks/use-query';
import { Figure, Figures } from '#console/ui/Figures';
import { columnsFor, Signed } from '#console/ui/grid/columns';
import { RowsGrid } from '#console/ui/grid/RowsGrid';
import { Page } from '#console/ui/Page';
import { ScreenButton, ScreenLink } from '#console/ui/ScreenLink';
import { WhenLoaded } from '#console/ui/States';
import { DayPicker, useDay } from './DayPicker';

type Reply = ReplyOf<typeof getValuations>;

const column = columnsFor<Reply['deals'][number]>();
const columnsIn = (currency: string) => [
  column.custom(
    'referenceNo',
    'Reference',
    ({ kind, id, referenceNo }) => (
      <ScreenLink to={kind} id={id}>
        {referenceNo}
      </ScreenLink>
    ),
    { flex: 0, width: 116 },
  ),
  column.text('counterparty', 'With'),
  column.custom('product', 'Product', ({ product }) => wordsOf(product)),
  column.date('valueDate', 'Value date'),
  column.money('baseAmount', 'House gets', ({ currencyPair }) => baseOf(currencyPair), { minWidth: 120 }),
  column.money('counterAmount', 'And', ({ currencyPair }) => counterOf(currencyPair), { minWidth: 120 }),
  column.number('exchangeRate', 'Rate'),
  column.number('closingRate', 'Closing'),
  column.number('value', `Value, ${currency}`),
];

function Deals({ valuations }: { valuations: Reply }) {
  const { day, deals, total, currencyCode } = valuations;
  return (
    <>
      <Figures>
        <Figure label="Open deals">{deals.length}</Figure>
        <Figure label="Their worth to the house">
          <Signed amount={total} currency={currencyCode} />
        </Figure>
      </Figures>
      <RowsGrid
        name="Valuations"
        rows={deals}
        columns={useMemo(() => columnsIn(currencyCode), [currencyCode])}
        span={{ asAt: day }}
        sums={{ value: () => currencyCode }}
        empty="Nothing was open then."
      />
    </>
  );
}

export function Valuations() {
  const day = useDay();
  return (
    <Page
      title="Valuations"
      subtitle="Each conversion, option and cover that was open, discounted on the day's closing market."
    >
      <DayPicker day={day}>
        <ScreenButton to="closingMarket" query={{ day }} variant="text">
          Closing market
        </ScreenButton>
      </DayPicker>
      <WhenLoaded loaded={useQuery(getValuations, { query: { day } })}>
        {(valuations) => <Deals valuations={valuations} />}
      </WhenLoaded>
    </Page>
  );
}
