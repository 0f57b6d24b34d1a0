import { useFormContext } from 'react-hook-form';
import { exchange, roundRate, sideOf } from '#shared/money/exchange';
import { amountOf, Decimal, parseMoney } from '#shared/money/money';
import { baseOf, counterOf, pairOf, rateDecimals, type Pair } from '#shared/money/pair';
import { fixedCurrencyOf, type DealRequest } from '#shared/modules/market/pricing/contract';
import { useServices } from '#console/platform/hooks/context';
import { TextInput } from '#console/ui/form/fields';
import { LiveRateFact } from '../../market/pricing/ClientRates';
import { DealFacts } from '../../market/pricing/DealFacts';
import { useOrderText } from './messages';
import { MarketFact } from './OrderFacts';

export function RateInput({ pair, label }: { pair: Pair | undefined; label: string }) {
  const t = useOrderText();
  const { getValues, setValue } = useFormContext<{ rate?: string }>();

  function padToPrecision(): void {
    const [, whole, fraction = ''] = /^(\d+)(?:\.(\d*))?$/.exec(getValues('rate') ?? '') ?? [];
    if (pair && whole) setValue('rate', `${whole}.${fraction.padEnd(rateDecimals(pair), '0')}`);
  }

  return (
    <TextInput
      name="rate"
      label={label}
      autoComplete="off"
      helperText={pair && t('rateHint', { base: baseOf(pair), counter: counterOf(pair) })}
      slotProps={{ htmlInput: { inputMode: 'decimal', onBlur: padToPrecision } }}
    />
  );
}

/** The client's own rate or, for staff, the market's. */
export function RateNow({ pair, sellCurrency }: { pair: Pair; sellCurrency: string }) {
  return useServices().app === 'staff' ? (
    <MarketFact currencyPair={pair} direction={sideOf(pair, sellCurrency)} />
  ) : (
    <LiveRateFact pair={pair} sellCurrency={sellCurrency} />
  );
}

/** Both amounts of an order that has passed validation. */
export function Outcome({ order }: { order: DealRequest & { rate: string } }) {
  const t = useOrderText();
  const pair = pairOf(order.sellCurrencyCode, order.buyCurrencyCode);
  const rate = roundRate(pair, Decimal(order.rate), 'down');
  const { sell, buy } = exchange(parseMoney(order.amount, fixedCurrencyOf(order)), order.fixedSide, {
    pair,
    value: rate,
  });
  return (
    <DealFacts
      deal={{ ...order, currencyPair: pair, sellAmount: amountOf(sell), buyAmount: amountOf(buy) }}
      rate={rate}
      rateLabel={t('targetRate')}
    />
  );
}
