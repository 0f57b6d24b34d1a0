import { ORDER_STATUSES, ordersFeed } from '#shared/modules/dealing/orders/contract';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import { FilterBar } from '#console/ui/FilterBar';
import { columnsFor } from '#console/ui/grid/columns';
import { FeedGrid } from '#console/ui/grid/FeedGrid';
import { Page } from '#console/ui/Page';
import { ScreenButton } from '#console/ui/ScreenLink';
import { useOrderText } from './messages';
import type { StaffOrder } from './order';
import { OrderStatusChip } from './status';

const column = columnsFor<StaffOrder>();

const COLUMNS = [
  column.moment('creationTime', 'Left'),
  column.reference('referenceNo'),
  column.name('companyName', 'Client'),
  column.money('sellAmount', 'Client sells', (row) => row.sellCurrencyCode),
  column.money('buyAmount', 'Client buys', (row) => row.buyCurrencyCode),
  column.number('rate', 'Rate'),
  column.moment('expiresAt', 'Expires'),
  column.custom('invisibleToClient', 'Client sees it', (row) => (row.invisibleToClient ? 'No' : 'Yes'), {
    minWidth: 110,
  }),
  column.custom('status', 'Status', ({ status }) => <OrderStatusChip status={status} />, { minWidth: 150 }),
];

export function ClientOrders() {
  const [t, url] = [useOrderText(), useUrlFilter(ORDER_STATUSES)];
  return (
    <Page
      title="Client orders"
      actions={
        <ScreenButton to="placeOrder" variant="contained">
          {t('place')}
        </ScreenButton>
      }
    >
      <FilterBar ranged url={url} labelOf={(status) => t(`status.${status}`)} />
      <FeedGrid
        name="Client orders"
        feed={ordersFeed}
        filter={{ ...url.filter, ...url.ranges }}
        columns={COLUMNS}
        serverSorts={['rate', 'sellAmount', 'buyAmount']}
        opens="order"
        empty="No orders to show."
      />
    </Page>
  );
}
