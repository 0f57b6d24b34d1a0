import type { Audience } from '#shared/access/permissions';
import type { RowOf } from '#shared/contract/feed';
import {
  approveOrder,
  cancelOrder,
  handleOrder,
  rejectOrder,
  type ordersFeed,
} from '#shared/orders/contract';
import { rateOn } from '#shared/pricing/deal';
import { usePrice } from '#console/platform/hooks/use-prices';
import { ConfirmAction, targetOf } from '#console/ui/ConfirmAction';
import { Fact, Facts } from '#console/ui/Facts';
import { ApproveRequest, RejectRequest } from '../approvals/ApprovalActions';
import { LiveRateFact } from '../pricing/ClientRates';
import { DealFacts } from '../pricing/DealFacts';
import { useOrderText } from './messages';

export type Order = RowOf<typeof ordersFeed, Audience>;

function MarketFact({ order }: { order: Order }) {
  const price = usePrice(order.currencyPair);
  return (
    <Fact label={`Market ${order.direction === 'sell' ? 'bid' : 'ask'} now`}>
      {price?.stale === false ? rateOn(price, order.direction).value : 'Stale'}
    </Fact>
  );
}

export function OrderFacts({ order }: { order: Order }) {
  const t = useOrderText();
  const isWorking = ['pendingApproval', 'open', 'triggered'].includes(order.status);
  const isStaff = 'triggerRate' in order;
  return (
    <>
      {isStaff && <Fact label="Client">{order.companyName}</Fact>}
      <DealFacts deal={order} rate={order.rate} rateLabel={t('targetRate')} />
      {isStaff && <Fact label={`Trigger, with a margin of ${order.margin}%`}>{order.triggerRate}</Fact>}
      {isWorking &&
        (isStaff ? (
          <MarketFact order={order} />
        ) : (
          <LiveRateFact pair={order.currencyPair} sellCurrency={order.sellCurrencyCode} />
        ))}
    </>
  );
}

/** In a grid there is room only for the decision that is waiting. */
export function OrderActions({ order, inGrid }: { order: Order; inGrid?: boolean }) {
  const t = useOrderText();
  const { referenceNo: reference, allowedActions: allowed } = order;
  const facts = (
    <Facts>
      <OrderFacts order={order} />
    </Facts>
  );
  const isRequest = order.status === 'triggered' && !('triggerRate' in order);

  function deskAction(
    action: 'fill' | 'putBack' | 'declineCancel',
    label: string,
    title: string,
    done: string,
  ) {
    return (
      allowed.includes(action) && (
        <ConfirmAction
          tone={action === 'fill' ? 'main' : undefined}
          label={label}
          title={title}
          done={done}
          endpoint={handleOrder}
          input={() => targetOf(order, { action })}
        >
          {facts}
        </ConfirmAction>
      )
    );
  }

  return (
    <>
      {allowed.includes('cancel') && (!inGrid || order.cancelRequested) && (
        <ConfirmAction
          tone="danger"
          reason="optional"
          label={t(isRequest ? 'askToCancel' : 'cancel')}
          title={t('cancelTitle', { reference })}
          done={t(isRequest ? 'askDone' : 'cancelDone', { reference })}
          endpoint={cancelOrder}
          input={(reason) => targetOf(order, { reason })}
        >
          {facts}
        </ConfirmAction>
      )}
      {allowed.includes('reject') && (
        <RejectRequest record={order} endpoint={rejectOrder}>
          {facts}
        </RejectRequest>
      )}
      {allowed.includes('approve') && (
        <ApproveRequest record={order} endpoint={approveOrder}>
          {facts}
        </ApproveRequest>
      )}
      {deskAction(
        'declineCancel',
        'Decline',
        `Decline the request to cancel ${reference}?`,
        'Request declined',
      )}
      {deskAction(
        'putBack',
        'Put back',
        `Put ${reference} back in the book?`,
        `${reference} is resting again`,
      )}
      {deskAction('fill', 'Fill', `Fill ${reference} at ${order.rate}?`, `${reference} filled`)}
    </>
  );
}
