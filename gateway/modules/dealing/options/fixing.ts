// Finding the mid at an option's cut, which the gateway may have missed.
import { DAY_MS } from '#shared/calendar/date';
import { Decimal } from '#shared/money/money';
import { rateDecimals } from '#shared/money/pair';
import type { Sighting } from '#shared/modules/dealing/options/contract';
import { CANDLE_MS } from '#shared/modules/market/pricing/contract';
import { midOf, type Price } from '#shared/money/market';
import type { ReadContext } from '#gateway/platform/commands/context';
import { storedMid, type StoredMid } from '../../market/pricing/index.js';
import { modelOf } from './model.js';
import type { Option } from './option.js';

/** The first mid in this time from the cut is the mid at the cut. */
const CUT_MS = CANDLE_MS['1m'];
/** With still no price after this, treasury is asked. */
const AWAIT_PRICE_MS = 3_600_000;
/** A level is near within this share of the rate, or this many standard deviations of the unseen mid if that is more. */
const [NEAR_SHARE, NEAR_DEVIATIONS] = [0.005, 4];

export const sightingOf = (price: Price): Sighting => ({
  rate: midOf(price).toFixed(),
  at: new Date(price.atMs).toISOString(),
});

export const isLate = ({ cutAt }: Option, { at }: Sighting) => Date.parse(at) >= cutAt.getTime() + CUT_MS;

function sightingFrom({ pair }: Option, { mid, minuteMs }: StoredMid): Sighting {
  return {
    rate: Decimal(mid)
      .round(rateDecimals(pair) + 1)
      .toFixed(),
    at: new Date(minuteMs).toISOString(),
  };
}

/** Where no candle was stored, the mid at which the option was last marked stands in. */
async function lastBefore(context: ReadContext, option: Option): Promise<Sighting | null> {
  const stored = await storedMid(context, option.pair, 'before', option.cutAt.getTime());
  const mark = await context.tx
    .selectFrom('optionMarks')
    .select(['spot', 'markedAt'])
    .where('optionId', '=', option.id)
    .where('markedAt', '<', option.cutAt)
    .executeTakeFirst();
  if (stored || !mark) return stored ? sightingFrom(option, stored) : null;
  return { rate: mark.spot, at: mark.markedAt.toISOString() };
}

/**
 * Whether both mids are on one side of every level that matters, and well clear of it. Between mids seen `t` before
 * and `u` after, the one at the cut has a variance of σ²tu/(t+u): at 10% and a day each way, 4 deviations are 1.48%.
 */
async function leavesNoDoubt(
  context: ReadContext,
  option: Option,
  before: Sighting,
  after: Sighting,
): Promise<boolean> {
  const { pair, terms, cutAt, watching } = option;
  const yearsOff = ({ at }: Sighting) =>
    Math.max(CUT_MS, Math.abs(Date.parse(at) - cutAt.getTime())) / (365 * DAY_MS);
  const { volatility } = (await modelOf(context))(pair, option);
  const deviation = volatility * Math.sqrt(1 / (1 / yearsOff(before) + 1 / yearsOff(after)));
  const near = Math.max(NEAR_SHARE, NEAR_DEVIATIONS * deviation);
  return [terms.strike, terms.obligationStrike, watching && terms.barrier].every((level) => {
    if (!level) return true;
    const gaps = [before, after].map(({ rate }) => Number(rate) / Number(level) - 1);
    return gaps.every((gap) => gap > near) || gaps.every((gap) => gap < -near);
  });
}

/** For an option that is past its cut: its fixing, or the mids that leave it in doubt, or neither while a price may yet come. */
export async function findFixing(
  context: ReadContext,
  option: Option,
): Promise<Partial<Pick<Option, 'fixing' | 'missedCut'>>> {
  const [cutMs, nowMs] = [option.cutAt.getTime(), context.now.getTime()];
  const stored = await storedMid(context, option.pair, 'from', cutMs);
  const price = context.market.priceOf(option.pair);
  const after = stored ? sightingFrom(option, stored) : price?.stale === false ? sightingOf(price) : null;
  if (after && !isLate(option, after)) return { fixing: after };
  if (!after && nowMs < cutMs + AWAIT_PRICE_MS) return {};

  const before = await lastBefore(context, option);
  if (before && after && (await leavesNoDoubt(context, option, before, after))) return { fixing: after };
  return { missedCut: { before, after } };
}
