// Deals that were done outside the system. Each counts at once, and waits for a second person's check.
import type { BodyOf } from '#shared/contract/endpoint';
import { refusals } from '#shared/contract/refusal';
import {
  COVER_FLAGS,
  coverRefusals,
  type CoverFlag,
  type recordSwap as swapCall,
} from '#shared/modules/dealing/hedging/contract';
import { isOffBy } from '#shared/money/exchange';
import { Decimal, money } from '#shared/money/money';
import { baseOf, rateDecimals } from '#shared/money/pair';
import type { CommandContext } from '#gateway/platform/commands/context';
import { whichOf } from '#gateway/platform/records/lifecycle';
import { pricerOf } from '../../../market/pricing/index.js';
import { lockCover, saveCover } from '../cover-store.js';
import { fixedIn, isFilled, legsAt, magnitude, newCover, orderOf, type Cover, type Dealt } from '../cover.js';
import { roomJudgeOf } from '../exposures.js';
import { alertDesk } from '../notices.js';
import { getProvider, providerNamed, type Provider } from '../providers.js';
import { houseSideOf, type ClientTrade } from '../trades.js';
import { askCheck } from './change-cover.js';

/** Further than this from the market, a typed rate is doubted. A swap is judged by its points, which move far less. */
const DOUBTED_PERCENT = { outright: 0.3, swap: 0.1 };
/** Further than this, it is taken for a slip of the finger unless the dealer confirms it. */
const SLIP_PERCENT = 2;

const isOff = (rate: string, market: string | undefined, percent: number) =>
  market !== undefined && isOffBy(percent, rate, market);

function dealtCover(
  context: CommandContext,
  provider: Provider,
  origin: Cover['origin'],
  dealt: Dealt,
): Cover {
  const { pair, valueDate, rate } = dealt;
  const legs = legsAt(dealt);
  const order = { origin, providerName: provider.name, pair, valueDate, orderedMinor: legs.baseMinor };
  return { ...newCover(order, context), ...legs, rate, status: 'filled', isRouted: true, isChecked: false };
}

/** Until it is checked, it counts at the market's rate, so that a slip makes no profit and is paid to nobody. */
function doubted(cover: Cover, marketRate: string | undefined, percent: number): Cover {
  if (!marketRate || !isOff(cover.rate ?? marketRate, marketRate, percent))
    return { ...cover, marketRate: marketRate ?? null };
  const fixed = money(baseOf(cover.pair), magnitude(cover.baseMinor));
  const { counterMinor } = legsAt({ ...orderOf(cover), fixed, rate: marketRate });
  return { ...cover, marketRate, counterMinor, uncheckedCounterMinor: cover.counterMinor };
}

/** The last of `legs` is the one that is checked. */
async function record(
  context: CommandContext,
  provider: Provider,
  legs: readonly [...Cover[], Cover],
  isBeyondPosition = false,
): Promise<Cover> {
  const [pricer, hasRoom] = [await pricerOf(context), await roomJudgeOf(context)];
  const flags = whichOf<CoverFlag>({
    offMarket: legs.some(({ uncheckedCounterMinor }) => uncheckedCounterMinor !== null),
    beyondPosition: isBeyondPosition,
    providerLimit: !hasRoom(provider, legs),
    closedDay: legs.some(({ pair, valueDate }) => !pricer.isOpen(pair, valueDate)),
  });
  let last = legs[0];
  for (const leg of legs) last = await saveCover(context, null, { ...leg, flags });
  if (last.isChecked) return last;
  await askCheck(context, last);
  if (flags.length > 0)
    await alertDesk(context, {
      text: '{{reference}} with {{provider}} is recorded, and needs a check: {{flags}}',
      values: {
        reference: last.referenceNo,
        provider: provider.name,
        flags: flags.map((flag) => COVER_FLAGS[flag].toLowerCase()).join(', '),
      },
      link: { kind: 'cover', id: last.id },
    });
  return last;
}

export async function recordVoiceCover(
  context: CommandContext,
  dealt: Dealt & { providerId: string; confirmRate?: boolean },
  coverableMinor: bigint,
): Promise<Cover> {
  const mid = (await pricerOf(context)).midRate(dealt.pair, dealt.valueDate)?.value;
  if (mid && !dealt.confirmRate && isOff(dealt.rate, mid, SLIP_PERCENT))
    throw coverRefusals.coverOffMarket({ percent: SLIP_PERCENT, rate: mid });
  const provider = await getProvider(context, dealt.providerId);
  const cover = doubted(dealtCover(context, provider, 'recorded', dealt), mid, DOUBTED_PERCENT.outright);
  return record(context, provider, [cover], magnitude(cover.baseMinor) > coverableMinor);
}

/** The near leg undoes the cover on its date, and the far leg does it again on the new one. */
export async function recordSwap(context: CommandContext, given: BodyOf<typeof swapCall>): Promise<Cover> {
  const cover = await lockCover(context, given.coverId);
  const { pair, dealId, referenceNo } = cover;
  if (!isFilled(cover)) throw refusals.wrongStatus({ reference: referenceNo });
  if (given.valueDate === cover.valueDate) throw coverRefusals.swapToSameDate();
  const provider = await (given.providerId
    ? getProvider(context, given.providerId)
    : providerNamed(context, cover.providerName));
  const fixed = given.amount ? fixedIn(pair, given.amount) : money(baseOf(pair), magnitude(cover.baseMinor));
  const { side } = orderOf(cover);
  const legOn = (terms: Pick<Dealt, 'side' | 'valueDate' | 'rate'>) => ({
    ...dealtCover(context, provider, 'swap', { ...terms, pair, fixed }),
    dealId,
    reason: `Moves ${referenceNo}`,
  });
  const pricer = await pricerOf(context);
  const [from, to] = [cover.valueDate, given.valueDate].map((date) => pricer.midRate(pair, date)?.value);
  const typed = legOn({
    side: side === 'buy' ? 'sell' : 'buy',
    valueDate: cover.valueDate,
    rate: given.nearRate,
  });
  // A provider may roll a cover at its own rate, however far the market has gone since.
  const isHistoric =
    cover.uncheckedCounterMinor === null &&
    !isOff(given.nearRate, cover.rate ?? undefined, DOUBTED_PERCENT.outright);
  const near = isHistoric ? typed : doubted(typed, from, DOUBTED_PERCENT.outright);
  const expected =
    from &&
    to &&
    Decimal(near.uncheckedCounterMinor === null ? given.nearRate : from)
      .times(to)
      .div(from)
      .toFixed(rateDecimals(pair) + 1);
  const far = doubted(
    legOn({ side, valueDate: given.valueDate, rate: given.farRate }),
    expected,
    DOUBTED_PERCENT.swap,
  );
  const legs = [
    { ...near, swapId: far.id },
    { ...far, swapId: far.id },
  ] as const;
  return record(context, provider, legs, fixed.minor > magnitude(cover.baseMinor));
}

interface ProviderCover extends Omit<ClientTrade, 'id' | 'companyId'> {
  readonly dealId: string;
  readonly providerId: string;
  /** A second person has already seen it. */
  readonly isChecked?: boolean;
}

/** Records a cover already dealt at `costRate`, which exactly offsets `recordTrade` of the same client's deal. */
export async function recordProviderCover(context: CommandContext, given: ProviderCover): Promise<void> {
  const { dealId, costRate: rate, isChecked = false } = given;
  const provider = await getProvider(context, given.providerId);
  const { pair, valueDate, baseMinor, counterMinor } = houseSideOf({ ...given, reverse: !given.reverse });
  if (baseMinor === 0n) return;
  const order = { providerName: provider.name, dealId, pair, valueDate, orderedMinor: baseMinor };
  const marketRate = (await pricerOf(context)).midRate(pair, valueDate)?.value ?? null;
  const filled = {
    status: 'filled',
    baseMinor,
    counterMinor,
    rate,
    marketRate,
    isRouted: true,
    isChecked,
  } as const;
  await record(context, provider, [{ ...newCover({ ...order, origin: 'recorded' }, context), ...filled }]);
}
