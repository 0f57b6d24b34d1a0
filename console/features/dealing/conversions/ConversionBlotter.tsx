import type { ReactNode } from 'react';
import type { FilterOf, RowOf } from '#shared/contract/feed';
import { CONVERSION_STATUSES, conversionsFeed } from '#shared/modules/dealing/conversions/contract';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import { FilterBar } from '#console/ui/FilterBar';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { Page } from '#console/ui/Page';
import { ScreenButton } from '#console/ui/ScreenLink';
import { CompleteBatch } from './CompleteBatch';
import { useConversionText } from './messages';
import { ConversionStatusChip } from './status';

const column = columnsFor<RowOf<typeof conversionsFeed, 'staff'>>();

const PRODUCTS = { spot: 'Spot', forward: 'Forward', windowForward: 'Window' };

const COLUMNS = [
  column.moment('creationTime', 'Booked'),
  column.reference('referenceNo'),
  column.text('companyName', 'Client', { flex: 2, minWidth: 130 }),
  column.custom('type', 'Product', ({ type }) => PRODUCTS[type], { flex: 0, width: 84, minWidth: 84 }),
  column.money('sellAmount', 'Client sells', (row) => row.sellCurrencyCode),
  column.money('buyAmount', 'Client buys', (row) => row.buyCurrencyCode),
  column.number('exchangeRate', 'Client rate'),
  column.money('spread', 'Revenue', (row) => row.profitCurrency, {
    minWidth: 108,
    // A deal that was replaced has handed its revenue on.
    valueGetter: ({ data }) => (data?.childConversions.length ? null : data?.spread),
  }),
  {
    ...column.date('settlementDate', 'Value date'),
    valueGetter: ({ data }: { data?: RowOf<typeof conversionsFeed, 'staff'> }) =>
      data?.settledOn ?? data?.settlementDate,
  },
  column.custom('status', 'Status', ({ status }) => <ConversionStatusChip status={status} />, {
    minWidth: 152,
  }),
];

export function ConversionGrid({ filter }: { filter: FilterOf<typeof conversionsFeed> }) {
  return (
    <FeedGrid
      name="Conversions"
      feed={conversionsFeed}
      filter={filter}
      columns={COLUMNS}
      serverSorts={['sellAmount', 'buyAmount', 'settlementDate']}
      opens="conversion"
      empty="No conversions to show."
    />
  );
}

interface BlotterProps {
  readonly title: string;
  readonly category?: 'enterprise' | 'individual';
  readonly actions: ReactNode;
}

function Blotter({ title, category, actions }: BlotterProps) {
  const t = useConversionText();
  const url = useUrlFilter(CONVERSION_STATUSES);
  return (
    <Page title={title} actions={actions}>
      <FilterBar ranged="withValueDate" url={url} labelOf={(status) => t(`status.${status}`)} />
      <ConversionGrid filter={{ ...url.filter, ...url.ranges, category }} />
    </Page>
  );
}

const book = (to: 'bookForClient' | 'bookForTreasury') => (
  <ScreenButton to={to} variant="contained">
    Book a conversion
  </ScreenButton>
);

export const ConversionBlotter = () => (
  <Blotter
    title="Conversions"
    actions={
      <>
        <CompleteBatch />
        {book('bookForTreasury')}
      </>
    }
  />
);
export const BusinessConversions = () => (
  <Blotter title="Business conversions" category="enterprise" actions={book('bookForClient')} />
);
export const IndividualConversions = () => (
  <Blotter title="Individual conversions" category="individual" actions={book('bookForClient')} />
);
