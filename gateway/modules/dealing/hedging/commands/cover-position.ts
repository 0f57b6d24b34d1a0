import { sql } from 'kysely';
import type { BodyOf } from '#shared/contract/endpoint';
import { describeMoney, money, parseMoney } from '#shared/money/money';
import { baseOf, type Pair } from '#shared/money/pair';
import type { Side } from '#shared/money/exchange';
import { coverRefusals, type coverPosition as coverCall } from '#shared/modules/dealing/hedging/contract';
import type { CommandContext } from '#gateway/platform/commands/context';
import { pricerOf } from '../../../market/pricing/index.js';
import { saveCover } from '../cover-store.js';
import { fixedIn, magnitude, newCover, type Cover } from '../cover.js';
import type { Liquidity } from '../liquidity.js';
import { recordVoiceCover } from './record-cover.js';

/** How much of the pair's base currency would bring the position to zero, if every cover still in flight were filled. */
async function coverableMinor(
  { tx, tenantId }: CommandContext,
  pair: Pair,
  side: Side,
  valueDate: string | undefined,
): Promise<bigint> {
  // Two dealers who press Cover together take turns, so that the second sees the first's order.
  await sql`select pg_advisory_xact_lock(hashtextextended(${`cover ${tenantId} ${pair}`}, 0))`.execute(tx);
  const matching = sql`pair = ${pair} ${valueDate === undefined ? sql`` : sql`and value_date = ${valueDate}`}`;
  const { rows } = await sql<{ minor: string }>`
    select coalesce(sum(minor), 0) as minor from (
      select base_minor as minor from ${valueDate === undefined ? sql`whole_book` : sql`book`} where ${matching}
      union all select ordered_minor from covers where ${matching} and status in ('sending', 'unanswered')
    ) as parts`.execute(tx);
  const open = BigInt(rows[0]?.minor ?? 0);
  return (side === 'sell') === open > 0n ? magnitude(open) : 0n;
}

/** An order can only bring a position towards zero. A deal that has been done is recorded whatever it does. */
export async function coverPosition(
  context: CommandContext,
  liquidity: Liquidity | undefined,
  { currencyPair: pair, side, amount, valueDate: askedDate, dealt }: BodyOf<typeof coverCall>,
): Promise<Cover> {
  const [coverable, pricer] = [await coverableMinor(context, pair, side, askedDate), await pricerOf(context)];
  if (dealt) {
    const [fixed, valueDate] = [fixedIn(pair, amount, dealt.amountIn), askedDate ?? pricer.spotDate(pair)];
    return recordVoiceCover(context, { ...dealt, pair, side, fixed, valueDate }, coverable);
  }

  const { minor } = parseMoney(amount, baseOf(pair));
  if (minor > coverable)
    throw coverRefusals.coverExceedsPosition({ side, amount: describeMoney(money(baseOf(pair), coverable)) });
  const [first] = liquidity?.providersOf(context.tenantId) ?? [];
  if (!first) throw coverRefusals.noProviderConnected();
  const valueDate =
    askedDate === undefined || askedDate < pricer.tradeDate ? pricer.spotDate(pair) : askedDate;
  const order = { pair, valueDate, orderedMinor: side === 'buy' ? minor : -minor };
  return saveCover(
    context,
    null,
    newCover({ ...order, origin: 'dealer', providerName: first.name }, context),
  );
}
