import type { Audience } from '#shared/access/permissions';
import type { Pair } from '#shared/money/pair';
import { ordersFeed, rateAlertsFeed } from '#shared/modules/dealing/orders/contract';
import { useMay } from '#console/platform/hooks/context';
import { useRows } from '#console/platform/hooks/use-feed';
import { showMoney } from '#console/platform/hooks/use-format';
import { useAside } from '#console/platform/hooks/use-loaded';
import type { Level } from '../../market/pricing/CandleChart';
import { RateChart } from '../../market/pricing/RateChart';
import { useOrderText } from './messages';
import { isForStaff } from './order';

const MAX_LEVELS = 20;

interface OrderChartProps {
  readonly pair: Pair;
  /** A rate that is being typed. */
  readonly proposed?: Level;
  /** The order whose level must be in view, however far it is from the market. */
  readonly orderId?: string;
  readonly alertsInView?: boolean;
  readonly height?: number;
}

/** A pair's chart with its resting orders drawn on it: a client's own and its alerts, or for staff every trigger. */
export function OrderChart({ pair, proposed, orderId, alertsInView, height }: OrderChartProps) {
  const [t, may] = [useOrderText(), useMay()];
  const window = { currencyPair: pair, limit: MAX_LEVELS };
  const orders = useAside(
    useRows<typeof ordersFeed, Audience>(
      ordersFeed,
      may(ordersFeed.access) ? { ...window, status: ['pendingApproval', 'open', 'triggered'] } : null,
    ),
  );
  const alerts = useAside(
    useRows(rateAlertsFeed, may(rateAlertsFeed.access) ? { ...window, status: ['watching'] } : null),
  );

  const levels = (orders ?? [])
    .filter(({ id, status }) => status === 'open' || id === orderId)
    .map((order): Level => {
      const inView = order.id === orderId;
      return isForStaff(order)
        ? { rate: order.triggerRate, label: showMoney(order.sellAmount, order.sellCurrencyCode), inView }
        : { rate: order.rate, label: t('yourOrder'), inView };
    });
  for (const { rate } of alerts ?? []) levels.push({ rate, label: t('yourAlert'), inView: alertsInView });
  return <RateChart pair={pair} height={height} levels={proposed ? [...levels, proposed] : levels} />;
}
