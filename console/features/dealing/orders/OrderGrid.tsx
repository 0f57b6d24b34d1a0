import { Typography } from '@mui/material';
import { useMemo } from 'react';
import { useNavigate } from 'react-router-dom';
import { combineLatest, map } from 'rxjs';
import type { FilterOf } from '#shared/contract/feed';
import { ordersFeed } from '#shared/modules/dealing/orders/contract';
import { rateOn } from '#shared/money/deal';
import type { Market } from '#shared/money/market';
import { diffRows } from '#streams/live/diff';
import { foldFrames } from '#streams/live/follow';
import { pipsAway } from '#streams/orders/book';
import { usePathTo } from '#console/platform/app-definition';
import { useFollow } from '#console/platform/hooks/use-feed';
import { useFormat } from '#console/platform/hooks/use-format';
import { useStable } from '#console/platform/hooks/use-observable';
import { useWithMarket } from '#console/platform/hooks/use-prices';
import { columnsFor } from '#console/ui/grid/columns';
import { LiveGrid, type LiveGridProps } from '#console/ui/grid/LiveGrid';
import { useGridWindow } from '#console/ui/grid/use-grid-window';
import { StatusChip } from '#console/ui/StatusChip';
import { InTenant } from './LiveOrder';
import { OrderActions } from './OrderActions';
import type { StaffOrder } from './order';
import { OrderStatusChip } from './status';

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

function requestOf(order: StaffOrder): string | undefined {
  return order.cancelRequested ? 'Asks to cancel' : order.requestedAmendment ? 'Asks to amend' : undefined;
}

function Standing(order: StaffOrder) {
  const request = requestOf(order);
  if (request) return <StatusChip tone="attention" label={request} />;
  return (
    <>
      <OrderStatusChip status={order.status} /> {order.priority && `P${order.priority}`}
    </>
  );
}

function DecisionOrRemarks({ order }: { order: StaffOrder }) {
  const format = useFormat();
  if (order.status !== 'open' || requestOf(order))
    return (
      <InTenant tenantId={order.tenantId}>
        <OrderActions order={order} inGrid />
      </InTenant>
    );

  const { provider, invisibleToClient, triggerOverridden, expiryDate, internalNote } = order;
  const remarks = [
    invisibleToClient && 'Invisible',
    provider && `With ${provider}`,
    triggerOverridden && 'Overridden',
    expiryDate && `Until ${format.date(expiryDate)}`,
    internalNote,
  ]
    .filter(Boolean)
    .join(' · ');
  return (
    <Typography noWrap variant="body2" color="textSecondary" title={remarks} sx={{ maxWidth: 164 }}>
      {remarks}
    </Typography>
  );
}

const column = columnsFor<BookRow>();
const RATE = { flex: 0, width: 84, minWidth: 84 };

const COLUMNS = [
  column.reference('referenceNo'),
  column.text('companyName', 'Client', { flex: 2, minWidth: 140 }),
  column.money('sellAmount', 'Client sells', (row) => row.sellCurrencyCode, {
    flex: 0,
    width: 128,
    minWidth: 128,
  }),
  column.pair('currencyPair'),
  column.number('rate', 'Rate', RATE),
  column.number('triggerRate', 'Trigger', RATE),
  column.number('market', 'Market', RATE),
  column.number('pipsAway', 'Pips away', { ...RATE, cellStyle: { fontWeight: 650 } }),
  column.custom('status', 'Status', Standing, {
    flex: 0,
    width: 140,
    pinned: 'right',
    valueGetter: ({ data }) => data && `${requestOf(data) ?? data.status} ${data.priority}`,
  }),
  {
    ...column.actions((order) => <DecisionOrRemarks order={order} />, 186),
    headerName: 'Actions or remarks',
  },
];

interface OrderGridProps extends Pick<LiveGridProps<BookRow>, 'name' | 'empty' | 'minHeight'> {
  readonly filter: FilterOf<typeof ordersFeed>;
  /** The books to show together, instead of the user's own. */
  readonly tenants?: readonly { id: string; name: string }[];
}

/** Orders with their live distance from the market. */
export function OrderGrid({ filter, tenants, ...grid }: OrderGridProps) {
  const [navigate, pathTo, follow] = [useNavigate(), usePathTo(), useFollow()];
  const window = useGridWindow(['currencyPair', 'rate', 'sellAmount']);
  const [wanted, books] = [useStable({ ...filter, ...window.filter }), useStable(tenants ?? null)];

  const orders$ = useMemo(() => {
    const ordersOf = (crossTenantId?: string) =>
      follow<StaffOrder>({ feed: ordersFeed.name, filter: wanted, crossTenantId }).pipe(foldFrames());
    return books
      ? combineLatest(books.map(({ id }) => ordersOf(id))).pipe(map((lists) => lists.flat()))
      : ordersOf();
  }, [follow, wanted, books]);
  const priced$ = useWithMarket(orders$, pairsOf);
  const changes$ = useMemo(
    () =>
      priced$.pipe(
        map(([orders, market]) => orders.map((order) => withDistance(order, market))),
        diffRows(),
      ),
    [priced$],
  );

  const columns = useMemo(() => {
    const nameOf = (row: BookRow) => books?.find(({ id }) => id === row.tenantId)?.name;
    return books
      ? [
          column.custom('tenantId', 'Tenant', nameOf, { flex: 0, width: 110, lockPosition: 'left' }),
          ...COLUMNS,
        ]
      : COLUMNS;
  }, [books]);

  return (
    <LiveGrid
      {...grid}
      changes$={changes$}
      window={window}
      sums={{
        sellAmount: (order) =>
          ['open', 'triggered', 'filled'].includes(order.status) ? order.sellCurrencyCode : null,
      }}
      source={books ? undefined : { feed: ordersFeed, filter: wanted }}
      columns={columns}
      onOpen={(order) => void navigate(pathTo('order', order.id, order.tenantId))}
    />
  );
}
