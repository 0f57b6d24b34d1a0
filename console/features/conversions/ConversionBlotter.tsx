import type { FilterOf, RowOf } from '#shared/contract/feed';
import { CONVERSION_STATUSES, conversionsFeed } from '#shared/conversions/contract';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import { FilterBar } from '#console/ui/FilterBar';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { Page } from '#console/ui/Page';
import { useConversionText } from './messages';
import { ConversionStatusChip } from './status';

const column = columnsFor<RowOf<typeof conversionsFeed, 'staff'>>();

const COLUMNS = [
  column.moment('creationTime', 'Booked'),
  column.reference('referenceNo'),
  column.name('companyName', 'Client'),
  column.money('sellAmount', 'Client sells', (row) => row.sellCurrencyCode),
  column.money('buyAmount', 'Client buys', (row) => row.buyCurrencyCode),
  column.number('exchangeRate', 'Client rate'),
  column.money('spread', 'Revenue', (row) => row.profitCurrency, { minWidth: 116 }),
  column.date('settlementDate', 'Value date'),
  column.custom('status', 'Status', ({ status }) => <ConversionStatusChip status={status} />, {
    minWidth: 148,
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

export function ConversionBlotter() {
  const t = useConversionText();
  const url = useUrlFilter(CONVERSION_STATUSES);
  return (
    <Page title="Conversions">
      <FilterBar url={url} labelOf={(status) => t(`status.${status}`)} />
      <ConversionGrid filter={url.filter} />
    </Page>
  );
}
