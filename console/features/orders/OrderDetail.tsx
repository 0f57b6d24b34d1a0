import { Alert } from '@mui/material';
import { ordersFeed, type OrderStatus, type OrderStep } from '#shared/orders/contract';
import { useFormat } from '#console/platform/hooks/use-format';
import { DetailLayout, LiveRecord } from '#console/ui/DetailLayout';
import { Fact, Facts } from '#console/ui/Facts';
import { useUiText } from '#console/ui/messages';
import { Panel } from '#console/ui/Page';
import { ScreenLink } from '#console/ui/ScreenLink';
import { Timeline } from '#console/ui/Timeline';
import { describeDeal } from '../pricing/DealFacts';
import { RateChart } from '../pricing/RateChart';
import { useOrderText } from './messages';
import { OrderActions, OrderFacts, type Order } from './OrderActions';
import { OrderStatusChip } from './status';

const AHEAD: Partial<Record<OrderStatus, OrderStep[]>> = {
  pendingApproval: ['approved', 'triggered', 'filled'],
  open: ['triggered', 'filled'],
  triggered: ['filled'],
};

function Detail({ order }: { order: Order }) {
  const [t, ui, format] = [useOrderText(), useUiText(), useFormat()];
  const labelOf = (step: OrderStep) => t(`step.${step}`);
  const ahead = AHEAD[order.status];
  const tick = 'triggerTick' in order && order.triggerTick;
  return (
    <DetailLayout
      title={describeDeal(order)}
      referenceNo={order.referenceNo}
      status={<OrderStatusChip status={order.status} />}
      actions={<OrderActions order={order} />}
      aside={
        <Timeline
          entries={order.timeline}
          labelOf={labelOf}
          setbacks={['rejected', 'cancelled', 'cancelDeclined']}
          ahead={ahead?.map(labelOf)}
        />
      }
    >
      {order.cancelRequested && <Alert severity="info">{t('cancelPending')}</Alert>}
      <Panel title={ui('details')}>
        <Facts>
          <OrderFacts order={order} />
          <Fact label="Triggered by">
            {tick && `${tick.bid} / ${tick.ask} on ${format.shortMoment(tick.at)}`}
          </Fact>
          <Fact label={t('conversion')}>
            {order.conversionId && (
              <ScreenLink to="conversion" id={order.conversionId}>
                {t('viewConversion')}
              </ScreenLink>
            )}
          </Fact>
          <Fact label={t('comment')}>{order.comment}</Fact>
          <Fact label={ui('createdBy')}>{order.userName}</Fact>
        </Facts>
      </Panel>
      {ahead && (
        <RateChart
          pair={order.currencyPair}
          height={220}
          levels={'triggerRate' in order ? [{ rate: order.triggerRate, label: 'Trigger' }] : []}
        />
      )}
    </DetailLayout>
  );
}

export function OrderDetail() {
  return <LiveRecord feed={ordersFeed}>{(order) => <Detail order={order} />}</LiveRecord>;
}
