import { Alert } from '@mui/material';
import { useMemo } from 'react';
import { asyncScheduler, map, throttleTime } from 'rxjs';
import { Refusal } from '#shared/contract/refusal';
import { marginCurrencyOf } from '#shared/modules/dealing/conversions/home-side';
import { amountOf, Decimal, roundMoney, type Money } from '#shared/money/money';
import { baseOf, counterOf, rateDecimals } from '#shared/money/pair';
import type { Greeks } from '#shared/modules/dealing/options/formulas';
import { pairIn, type Structure } from '#shared/modules/dealing/options/structure';
import {
  forwardOf,
  greeksOfExpiry,
  priceStructure,
  type Ask,
} from '#shared/modules/dealing/options/valuation';
import { midOf } from '#shared/money/market';
import { useTenant } from '#console/platform/hooks/context';
import { showMoney, showPair } from '#console/platform/hooks/use-format';
import { useObservable, useStable } from '#console/platform/hooks/use-observable';
import { useMarket } from '#console/platform/hooks/use-prices';
import { Fact, Facts } from '#console/ui/Facts';
import { Signed } from '#console/ui/grid/columns';
import { Loading } from '#console/ui/States';
import { PayoffChart } from './PayoffChart';

const REPRICE_EVERY_MS = 500;

type Request = Omit<Ask, 'spot' | 'currency'> & { readonly terms: Structure };

function priced(request: Request, spot: number, baseCurrency: string) {
  const { sellCurrencyCode: sellCurrency, buyCurrencyCode: buyCurrency } = request.terms;
  try {
    const price = priceStructure(request.terms, {
      ...request,
      spot,
      currency: marginCurrencyOf({ sellCurrency, buyCurrency }, baseCurrency),
    });
    return {
      ...price,
      spot,
      greeks: request.expiries.map((expiry) => greeksOfExpiry(price.terms, false, { ...expiry, spot })),
    };
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
}

/** What quoting now would give, repriced as the market ticks. */
export function LivePrice(given: Request) {
  const [request, marketOf, { baseCurrencyCode }] = [useStable(given), useMarket(), useTenant()];
  const pair = pairIn(request.terms);
  const value = useObservable(
    useMemo(
      () =>
        marketOf([pair]).pipe(
          throttleTime(REPRICE_EVERY_MS, asyncScheduler, { leading: true, trailing: true }),
          map((market) => market.priceOf(pair)),
          map((price) =>
            price?.stale
              ? `${showPair(pair)} has no live price.`
              : price && priced(request, midOf(price).toNumber(), baseCurrencyCode),
          ),
        ),
      [marketOf, pair, request, baseCurrencyCode],
    ),
  );
  if (value === undefined) return <Loading />;
  if (typeof value === 'string') return <Alert severity="warning">{value}</Alert>;

  const { terms, spot, greeks } = value;
  const [forward, decimals] = [forwardOf(spot, request.expiries), rateDecimals(pair)];
  const show = (amount: Money) => showMoney(amountOf(amount), amount.currency);
  const forHouse = (key: keyof Greeks, currency: string, scale = 1) => (
    <Signed
      amount={amountOf(
        roundMoney(Decimal(-scale * greeks.reduce((sum, each) => sum + each[key], 0)), currency, 'nearest'),
      )}
      currency={currency}
    />
  );
  return (
    <>
      <Facts>
        <Fact label="Spot, and average forward">{`${spot.toFixed(decimals)} · ${forward.toFixed(decimals)}`}</Fact>
        <Fact label={terms.obligationStrike ? 'Strike, and best rate' : 'Strike'} strong>
          {[terms.strike, terms.obligationStrike].filter(Boolean).join(' · ')}
        </Fact>
        <Fact label="Value to the client">{show(value.value)}</Fact>
        <Fact label="Our margin">{show(value.margin)}</Fact>
        <Fact label="Premium" strong>
          {show(value.premium)}
        </Fact>
        <Fact label="Our delta">{forHouse('delta', baseOf(pair))}</Fact>
        <Fact label="Our gamma, for 1%">{forHouse('gamma', baseOf(pair), spot / 100)}</Fact>
        <Fact label="Our vega, for a point">{forHouse('vega', counterOf(pair))}</Fact>
        <Fact label="Our theta, for a day">{forHouse('theta', counterOf(pair))}</Fact>
      </Facts>
      <PayoffChart terms={terms} spot={spot} forward={forward} />
    </>
  );
}
