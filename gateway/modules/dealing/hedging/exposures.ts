// What is unsettled with each provider: how much of its limit that uses, and what collateral it would call for.
import { sql } from 'kysely';
import type { Market } from '#shared/money/market';
import { amountOf, money, type Money } from '#shared/money/money';
import { baseOf, counterOf } from '#shared/money/pair';
import { amountOrNull, heldStill, spotLegsOf, worthOf, type Holding } from '#streams/risk/holdings';
import type { ReadContext } from '#gateway/platform/commands/context';
import { pricerOf, type Pricer } from '../../market/pricing/index.js';
import { tenantOf } from '../../parties/tenants/index.js';
import { forwardFactorOf } from './book.js';
import { magnitude } from './cover.js';
import type { Liquidity } from './liquidity.js';
import type { Order } from './netting.js';
import { allProviders, isSameName, type Provider } from './providers.js';
import { collateralPosted } from './questions.js';
import type { Legs } from './trades.js';

interface Unsettled extends Legs {
  readonly providerName: string;
  /** Of the base currency, sent and not yet answered. */
  readonly inFlightMinor: bigint;
}

async function unsettledCovers({ tx }: ReadContext): Promise<Unsettled[]> {
  const { rows } = await sql<Unsettled>`
    select provider_name, pair, value_date, sum(base_minor)::bigint as base_minor, sum(counter_minor)::bigint as counter_minor,
      sum(in_flight)::bigint as in_flight_minor
    from (
      select *, 0 as in_flight from covers where not settled and base_minor <> 0
      union all select *, ordered_minor from covers where status in ('sending', 'unanswered') and is_routed
    ) as covers group by 1, 2, 3`.execute(tx);
  return rows;
}

const ordersWith = (name: string, all: readonly Unsettled[]): Order[] =>
  all
    .filter(({ providerName }) => isSameName(providerName, name))
    .map((each) => ({ ...each, baseMinor: each.baseMinor + each.inFlightMinor }));

/** Deals net only within one pair and date, as they do when they settle. Undefined while a price is missing. */
function usedBy(orders: readonly Order[], market: Market, currency: string): Money | undefined {
  const net = new Map<string, Money>();
  for (const { pair, valueDate, baseMinor } of orders)
    net.set(pair + valueDate, money(baseOf(pair), baseMinor + (net.get(pair + valueDate)?.minor ?? 0n)));
  const sizes = [...net.values()].map((each) => money(each.currency, magnitude(each.minor)));
  return worthOf(sizes, market, currency);
}

/** Gives the function that says whether a provider has room for these. What reduces its use always fits. */
export async function roomJudgeOf(context: ReadContext) {
  const [unsettled, { baseCurrency }] = [await unsettledCovers(context), await tenantOf(context)];
  return ({ name, limitMinor }: Provider, more: readonly Order[]): boolean => {
    if (limitMinor === null) return true;
    const standing = ordersWith(name, unsettled);
    const [before, after] = [standing, [...standing, ...more]].map(
      (orders) => usedBy(orders, context.market, baseCurrency)?.minor,
    );
    return before !== undefined && after !== undefined && (after <= limitMinor || after <= before);
  };
}

export function holdingOfLegs(pricer: Pricer, { pair, valueDate, baseMinor, counterMinor }: Legs) {
  return {
    currencyPair: pair,
    settlementDate: valueDate,
    baseAmount: amountOf(money(baseOf(pair), baseMinor)),
    counterAmount: amountOf(money(counterOf(pair), counterMinor)),
    forwardFactor: forwardFactorOf(pricer, pair, valueDate),
  } satisfies Holding & { settlementDate: string };
}

/** Each provider, with the house's unsettled covers and the collateral that it holds. */
export async function providerExposures(context: ReadContext) {
  const pricer = (await pricerOf(context)).over(heldStill(context.market));
  const unsettled = await unsettledCovers(context);
  const posted = await context.tx.selectFrom(collateralPosted.rows().as('posted')).selectAll().execute();
  return (await allProviders(context)).map((provider) => {
    const isTheirs = ({ providerName }: { providerName: string }) => isSameName(providerName, provider.name);
    return {
      provider,
      orders: ordersWith(provider.name, unsettled),
      holdings: unsettled.filter(isTheirs).map((legs) => holdingOfLegs(pricer, legs)),
      collateral: posted.filter(isTheirs),
    };
  });
}

export function collateralDueMinor({ thresholdMinor }: Provider, resultMinor: bigint): bigint {
  return -resultMinor > thresholdMinor ? -resultMinor - thresholdMinor : 0n;
}

export async function providerStandings(context: ReadContext, liquidity: Liquidity | undefined) {
  const [market, { tenantId }] = [heldStill(context.market), context];
  const { baseCurrency: currency } = await tenantOf(context);
  const connected = liquidity?.providersOf(tenantId) ?? [];
  return (await providerExposures(context)).map(({ provider, orders, holdings, collateral }) => {
    const result = worthOf(holdings.flatMap(spotLegsOf), market, currency);
    const held = worthOf(collateral, market, currency);
    const call = result && held && money(currency, collateralDueMinor(provider, result.minor) - held.minor);
    return {
      id: provider.id,
      name: provider.name,
      currencyCode: currency,
      isConnected: connected.some(({ name }) => isSameName(name, provider.name)),
      used: amountOrNull(usedBy(orders, market, currency)),
      result: amountOrNull(result),
      collateral: amountOrNull(held),
      call: amountOrNull(call),
    };
  });
}
