import { useMemo } from 'react';
import { useNavigate } from 'react-router-dom';
import { map } from 'rxjs';
import type { RowOf } from '#shared/contract/feed';
import { ORDER_STATUSES, ordersFeed } from '#shared/orders/contract';
import { rateOn } from '#shared/pricing/deal';
import type { Market } from '#shared/pricing/market';
import { diffRows } from '#streams/live/diff';
import { foldFrames } from '#streams/live/follow';
import { pipsAway } from '#streams/orders/book';
import { usePathTo } from '#console/platform/app-definition';
import { useFrames } from '#console/platform/hooks/use-feed';
import { useWithMarket } from '#console/platform/hooks/use-prices';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import { FilterBar } from '#console/ui/FilterBar';
import { columnsFor } from '#console/ui/grid/columns';
import { LiveGrid } from '#console/ui/grid/LiveGrid';
import { useGridWindow } from '#console/ui/grid/use-grid-window';
import { Page } from '#console/ui/Page';
import { StatusChip } from '#console/ui/StatusChip';
import { useOrderText } from './messages';
import { OrderActions } from './OrderActions';
import { OrderStatusChip } from './status';

type StaffOrder = RowOf<typeof ordersFeed, 'staff'>;
type BookRow = StaffOrder & { readonly market: string | null; readonly pipsAway: string | null };

const isWorking = ({ status }: StaffOrder) => status === 'open' || status === 'triggered';
const pairsOf = (orders: readonly StaffOrder[]) =>
  orders.filter(isWorking).map((order) => order.currencyPair);

function withDistance(order: StaffOrder, market: Market): BookRow {
  const price = isWorking(order) ? market.priceOf(order.currencyPair) : undefined;
  if (!price || price.stale) return { ...order, market: price ? 'Stale' : null, pipsAway: null };
  const distance = pipsAway({ side: order.direction, triggerRate: order.triggerRate }, price);
  return { ...order, market: rateOn(price, order.direction).value, pipsAway: distance.toFixed(1) };
}

const column = columnsFor<BookRow>();

const COLUMNS = [
  column.reference('referenceNo'),
  column.name('companyName', 'Client'),
  column.money('sellAmount', 'Client sells', (row) => row.sellCurrencyCode),
  column.pair('currencyPair'),
  column.number('rate', 'Order rate'),
  column.number('triggerRate', 'Trigger'),
  column.number('market', 'Market', { enableCellChangeFlash: true }),
  column.number('pipsAway', 'Pips away', { cellStyle: { fontWeight: 650 } }),
  column.custom(
    'status',
    'Status',
    (row) =>
      row.cancelRequested ? (
        <StatusChip tone="attention" label="Asks to cancel" />
      ) : (
        <OrderStatusChip status={row.status} />
      ),
    {
      minWidth: 140,
      valueGetter: ({ data }) => `${data?.status} ${data?.cancelRequested}`,
    },
  ),
  column.actions((order) => <OrderActions order={order} inGrid />, 186),
];

export function OrderBook() {
  const [t, navigate, pathTo] = [useOrderText(), useNavigate(), usePathTo()];
  const url = useUrlFilter(ORDER_STATUSES, ['open', 'triggered']);
  const window = useGridWindow(['currencyPair', 'rate', 'sellAmount']);
  const frames$ = useFrames<typeof ordersFeed, 'staff'>(ordersFeed, { ...url.filter, ...window.filter });
  const priced$ = useWithMarket(
    useMemo(() => frames$.pipe(foldFrames()), [frames$]),
    pairsOf,
  );
  const changes$ = useMemo(
    () =>
      priced$.pipe(
        map(([orders, market]) => orders.map((order) => withDistance(order, market))),
        diffRows(),
      ),
    [priced$],
  );

  return (
    <Page
      title="Order book"
      subtitle="An order triggers when the market reaches its trigger rate, which is its own rate plus the margin."
    >
      <FilterBar url={url} labelOf={(status) => t(`status.${status}`)} />
      <LiveGrid
        name="Order book"
        changes$={changes$}
        window={window}
        columns={COLUMNS}
        empty="No orders to show."
        onOpen={(order) => void navigate(pathTo('order', order.id))}
      />
    </Page>
  );
}
