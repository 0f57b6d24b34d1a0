import { ORDER_STATUSES, ordersFeed, prioritiseOrders } from '#shared/modules/dealing/orders/contract';
import { usePathTo } from '#console/platform/app-definition';
import { useMay } from '#console/platform/hooks/context';
import { showMoney, showPair, useFormat } from '#console/platform/hooks/use-format';
import { useUrlFilter } from '#console/platform/hooks/use-url-filter';
import { FilterBar } from '#console/ui/FilterBar';
import { labelsOf, ListExport } from '#console/ui/ListExport';
import { ListRow, LiveList } from '#console/ui/LiveList';
import { Page, Panel } from '#console/ui/Page';
import { ScreenButton } from '#console/ui/ScreenLink';
import { useOrderText } from './messages';
import { Priorities } from './Priorities';
import { OrderStatusChip } from './status';

const COLUMNS = [
  'referenceNo',
  'creationTime',
  'status',
  'sellCurrencyCode',
  'sellAmount',
  'buyCurrencyCode',
  'buyAmount',
  'rate',
  'expiresAt',
  'userName',
  'comment',
] as const;

export function MyOrders() {
  const [t, format, pathTo, url] = [useOrderText(), useFormat(), usePathTo(), useUrlFilter(ORDER_STATUSES)];
  const ranks = useMay()(prioritiseOrders.access);
  return (
    <Page
      title={t('orders')}
      subtitle={t('hint')}
      actions={
        <>
          <ListExport
            title={t('orders')}
            feed={ordersFeed}
            filter={{ ...url.filter, ...url.ranges }}
            columns={COLUMNS}
            labels={{ status: labelsOf(url.statuses, (status) => t(`status.${status}`)) }}
          />
          {ranks && <Priorities />}
          <ScreenButton to="placeOrder" variant="contained">
            {t('place')}
          </ScreenButton>
        </>
      }
    >
      <FilterBar ranged url={url} labelOf={(status) => t(`status.${status}`)} />
      <Panel>
        <LiveList feed={ordersFeed} filter={{ ...url.filter, ...url.ranges }} empty={t('none')}>
          {(order) => (
            <ListRow
              to={pathTo('order', order.id)}
              flag={order.buyCurrencyCode}
              title={t('at', { pair: showPair(order.currencyPair), rate: order.rate })}
              subtitle={[
                order.priority && `P${order.priority}`,
                format.day(order.creationTime),
                order.referenceNo,
              ]
                .filter(Boolean)
                .join(' · ')}
              amount={showMoney(order.buyAmount, order.buyCurrencyCode)}
              status={<OrderStatusChip status={order.status} />}
            />
          )}
        </LiveList>
      </Panel>
    </Page>
  );
}
