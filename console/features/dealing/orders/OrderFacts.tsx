import { Alert } from '@mui/material';
import { fixedCurrencyOf } from '#shared/modules/market/pricing/contract';
import { rateOn } from '#shared/money/deal';
import { showMoney } from '#console/platform/hooks/use-format';
import { usePrice } from '#console/platform/hooks/use-prices';
import { Fact } from '#console/ui/Facts';
import { LiveRateFact } from '../../market/pricing/ClientRates';
import { DealFacts } from '../../market/pricing/DealFacts';
import { useExpiryText } from './ExpiryInputs';
import { useOrderText } from './messages';
import { isForStaff, isUnfinished, type Order, type StaffOrder } from './order';

export function MarketFact({ currencyPair, direction }: Pick<Order, 'currencyPair' | 'direction'>) {
  const price = usePrice(currencyPair);
  return (
    <Fact label={`Market ${direction === 'sell' ? 'bid' : 'ask'} now`}>
      {price?.stale === false ? rateOn(price, direction).value : 'Stale'}
    </Fact>
  );
}

function DeskFacts({ order }: { order: StaffOrder }) {
  return (
    <>
      <Fact
        label={order.triggerOverridden ? 'Trigger, overridden' : `Trigger, with a margin of ${order.margin}%`}
      >
        {order.triggerRate}
      </Fact>
      {isUnfinished(order) && <MarketFact {...order} />}
      <Fact label="Placed with">{order.provider}</Fact>
      <Fact label="Internal note">{order.internalNote}</Fact>
    </>
  );
}

export function OrderFacts({ order }: { order: Order }) {
  const [t, expiryText] = [useOrderText(), useExpiryText()];
  return (
    <>
      {isForStaff(order) && <Fact label="Client">{order.companyName}</Fact>}
      <DealFacts deal={order} rate={order.rate} rateLabel={t('targetRate')} />
      {isForStaff(order) ? (
        <DeskFacts order={order} />
      ) : (
        isUnfinished(order) && (
          <LiveRateFact pair={order.currencyPair} sellCurrency={order.sellCurrencyCode} />
        )
      )}
      <Fact label={t('expiry')}>{expiryText(order)}</Fact>
      <Fact label={t('priority')}>{order.priority && `P${order.priority}`}</Fact>
    </>
  );
}

export function OpenRequest({ order }: { order: Order }) {
  const [t, expiryText] = [useOrderText(), useExpiryText()];
  const wanted = order.requestedAmendment;
  if (!wanted) return order.cancelRequested && <Alert severity="info">{t('cancelPending')}</Alert>;
  const amount = showMoney(wanted.amount, fixedCurrencyOf(order));
  return (
    <Alert severity="info">
      {t('amendPending', { amount, rate: wanted.rate, expiry: expiryText(wanted) })}
    </Alert>
  );
}
