import { sql } from 'kysely';
import type { BodyOf } from '#shared/contract/endpoint';
import { Decimal, describeMoney, money, parseMoney } from '#shared/money/money';
import { baseOf, type Pair } from '#shared/money/pair';
import { coverRefusals, type coverPosition as coverCall } from '#shared/modules/dealing/hedging/contract';
import type { CommandContext } from '#gateway/platform/commands/context';
import { pricerOf } from '../../../market/pricing/index.js';
import { saveCover } from '../cover-store.js';
import { fill, magnitude, newCover, type Cover } from '../cover.js';
import type { LiquidityProvider } from '../liquidity.js';
import { getProvider } from '../providers.js';

/** A typed rate further than this from the market is taken for a slip of the finger. */
const MAX_OFF_MARKET_PERCENT = 2;

/** The position in the pair's base currency, as it would be if every cover still in flight were filled. */
async function uncoveredMinor(
  { tx, tenantId }: CommandContext,
  pair: Pair,
  valueDate: string | undefined,
): Promise<bigint> {
  // Two dealers who press Cover together take turns, so that the second sees the first's order.
  await sql`select pg_advisory_xact_lock(hashtextextended(${`cover ${tenantId} ${pair}`}, 0))`.execute(tx);
  const matching = sql`pair = ${pair} ${valueDate === undefined ? sql`` : sql`and value_date = ${valueDate}`}`;
  const { rows } = await sql<{ minor: string }>`
    select coalesce(sum(minor), 0) as minor from (
      select base_minor as minor from book where ${matching}
      union all select ordered_minor from covers where ${matching} and status in ('sending', 'unanswered')
    ) as parts`.execute(tx);
  return BigInt(rows[0]?.minor ?? 0);
}

/** A cover can only bring a position towards zero. */
export async function coverPosition(
  context: CommandContext,
  connected: LiquidityProvider | undefined,
  { currencyPair: pair, side, amount, valueDate: askedDate, dealt }: BodyOf<typeof coverCall>,
): Promise<Cover> {
  const { minor } = parseMoney(amount, baseOf(pair));
  const open = await uncoveredMinor(context, pair, askedDate);
  const coverable = (side === 'sell') === open > 0n ? magnitude(open) : 0n;
  if (minor > coverable)
    throw coverRefusals.coverExceedsPosition({ side, amount: describeMoney(money(baseOf(pair), coverable)) });

  const pricer = await pricerOf(context);
  const valueDate =
    askedDate === undefined || askedDate < pricer.tradeDate ? pricer.spotDate(pair) : askedDate;
  const order = { pair, valueDate, orderedMinor: side === 'buy' ? minor : -minor };
  if (!dealt) {
    const providerName = connected?.nameFor(context.tenantId);
    if (!providerName) throw coverRefusals.noProviderConnected();
    return saveCover(context, null, newCover({ ...order, origin: 'dealer', providerName }, context));
  }

  const mid = pricer.midRate(pair, valueDate)?.value;
  if (mid && Decimal(dealt.rate).div(mid).minus(1).abs().times(100).gt(MAX_OFF_MARKET_PERCENT))
    throw coverRefusals.coverOffMarket({ percent: MAX_OFF_MARKET_PERCENT, rate: mid });
  const { name: providerName } = await getProvider(context, dealt.providerId);
  return saveCover(
    context,
    null,
    fill(newCover({ ...order, origin: 'recorded', providerName }, context), minor, dealt.rate),
  );
}
