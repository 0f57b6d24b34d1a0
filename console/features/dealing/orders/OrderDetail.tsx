import { Alert } from '@mui/material';
import type { OrderStatus, OrderStep } from '#shared/modules/dealing/orders/contract';
import { useFormat } from '#console/platform/hooks/use-format';
import { DetailLayout } from '#console/ui/DetailLayout';
import { Fact, Facts } from '#console/ui/Facts';
import { useUiText } from '#console/ui/messages';
import { Panel } from '#console/ui/Page';
import { ScreenLink } from '#console/ui/ScreenLink';
import { Timeline } from '#console/ui/Timeline';
import { describeDeal } from '../../market/pricing/DealFacts';
import { LiveOrder } from './LiveOrder';
import { useOrderText } from './messages';
import { OrderActions } from './OrderActions';
import { OrderChart } from './OrderChart';
import { isForStaff, type Order } from './order';
import { OpenRequest, OrderFacts } from './OrderFacts';
import { OrderStatusChip } from './status';

const AHEAD: Partial<Record<OrderStatus, OrderStep[]>> = {
  pendingApproval: ['approved', 'triggered', 'filled'],
  open: ['triggered', 'filled'],
  triggered: ['filled'],
};
const SETBACKS: OrderStep[] = ['rejected', 'cancelled', 'cancelDeclined', 'amendDeclined', 'expired'];

function Detail({ order }: { order: Order }) {
  const [t, ui, format] = [useOrderText(), useUiText(), useFormat()];
  const labelOf = (step: OrderStep) => t(`step.${step}`);
  const ahead = AHEAD[order.status];
  const tick = isForStaff(order) && order.triggerTick;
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
          setbacks={SETBACKS}
          ahead={ahead?.map(labelOf)}
        />
      }
    >
      <OpenRequest order={order} />
      {isForStaff(order) && order.invisibleToClient && (
        <Alert severity="warning">
          The client cannot see this order. A fill shows there as an ordinary conversion.
        </Alert>
      )}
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
      {ahead && <OrderChart pair={order.currencyPair} height={220} orderId={order.id} />}
    </DetailLayout>
  );
}

export function OrderDetail() {
  return <LiveOrder>{(order) => <Detail order={order} />}</LiveOrder>;
}
