// Carries a correction out: voids the wrong deal, and strikes the right one as any other is struck.
import type { CalendarDate } from '#shared/calendar/date';
import { homeIn } from '#shared/modules/dealing/conversions/home-side';
import { directionOf } from '#shared/money/deal';
import { pairOf } from '#shared/money/pair';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { priceAt, pricerAt } from '../../../market/pricing/index.js';
import { repayDrawdown, watchDrawdown } from '../../../money/credit/index.js';
import { isReserved, meetRequests, promisedMinor } from '../../../money/funding/index.js';
import { availableMinor, house, post, transfer } from '../../../money/ledger/index.js';
import {
  recordUsage,
  releaseUsage,
  requireCompanyLimits,
  requireHedgingRoom,
  requireUnfundedRoom,
  type LimitedItem,
} from '../../../money/limits/index.js';
import { lockOpenCompany } from '../../../parties/clients/index.js';
import { tenantOf } from '../../../parties/tenants/index.js';
import { requireEligible } from '../../derivative-terms/index.js';
import { planRestatement, restate, type Restatement } from '../../hedging/index.js';
import { initialMarginOf, strike } from '../commands/book.js';
import { tradeOf } from '../commands/carry-out.js';
import { drawsOnWallet, isDue, isPaidAsBooked, isUnsettled, type Conversion } from '../conversion.js';
import { limitedItemOf, requireMayConvert, requireWithinTenor } from '../limits.js';
import { tellClient } from '../notices.js';
import { proceedsReplaced } from '../questions.js';
import { conversions, kinOf } from '../store.js';
import { isWithin, struckAtOf } from './terms.js';
import { borrowerOf, claimProceeds, reclaim, undo } from './void.js';

export interface Rebooking {
  readonly was: Conversion;
  /** Null for a plain void. */
  readonly draft: Conversion | null;
  /** A dealer vouched, when asking, that the client authorised it above its limit. Those who decide need not be dealers. */
  readonly authorised?: 'now' | 'earlier';
}

/** What the right deal would have used of the limits, which are in AUD at the mid of its moment. */
async function limitedThen(context: ReadContext, is: Conversion): Promise<LimitedItem> {
  const { sellCurrency, buyCurrency, pastMarket } = is;
  const needsRate = pastMarket && ![sellCurrency, buyCurrency].includes('AUD');
  const price =
    needsRate && (await priceAt(context, pairOf(sellCurrency, 'AUD'), pastMarket.atMs, pastMarket));
  return limitedItemOf(price ? { ...context, market: { priceOf: () => price } } : context, is, null);
}

/** It is tested as a new deal, unless it leaves the house no more exposed, which nothing should stand in the way of. */
async function requireAllowed(context: CommandContext, is: Conversion, { was, authorised }: Rebooking) {
  const company = await lockOpenCompany(context, is.companyId);
  if (is.companyId !== was.companyId || is.settlementDate > was.settlementDate)
    await requireWithinTenor(context, is);
  const addsDerivative = !isWithin(was, is) || is.type !== was.type || is.settlementDate > was.settlementDate;
  if (is.type !== 'spot' && addsDerivative) await requireEligible(context, is.companyId, [is.type]);
  const item = await limitedThen(context, is);
  const isLikeBefore = is.settlementType === was.settlementType && is.settlementDate <= was.settlementDate;
  if (isWithin(was, is) && (isLikeBefore || !item.unsettled)) return;

  await requireMayConvert(context, company, is);
  if (authorised !== 'earlier' && !isWithin(was, is))
    return requireCompanyLimits(context, { ...item, clientAuthorised: authorised === 'now' });
  if (item.unfunded) await requireUnfundedRoom(context, is.companyId, item.audMinor);
  if (item.unsettled) await requireHedgingRoom(context, is.companyId, item.audMinor);
}

/** Whether money that is now in the wallet would have gone to it. A deal that waits for a transfer takes no other. */
async function wouldBePaid(context: ReadContext, was: Conversion, is: Conversion, struckAt: Date) {
  if (is.type !== 'spot' && is.priority === null && !drawsOnWallet(is, await tenantOf(context), context.now))
    return false;
  const isPaidAlike = (['companyId', 'sellCurrency', 'settlementType'] as const).every(
    (key) => is[key] === was[key],
  );
  if (isPaidAlike && (was.funded || (await isReserved(context, was.id)))) return true;
  const deposit = await context.tx
    .selectFrom('walletEntries')
    .select('id')
    .where((where) => where.and({ companyId: is.companyId, currency: is.sellCurrency }))
    .where((where) => where.and({ causeKind: 'deposit', causeStep: 'credited' }))
    .where('createdAt', '>', struckAt)
    .limit(1)
    .executeTakeFirst();
  return deposit !== undefined;
}

/** Undefined for the company's usual margin. One that came from an option, another system or older terms keeps its proportion. */
async function marginFor(context: ReadContext, was: Conversion, is: Conversion): Promise<bigint | undefined> {
  if (is.companyId !== was.companyId) return undefined;
  if (!isUnsettled(was)) return isDue(is, await tenantOf(context), context.now) ? 0n : undefined;
  const bothHoldMargin = was.optionId !== null || (was.type !== 'spot' && is.type !== 'spot');
  if (!bothHoldMargin || is.marginCurrency !== was.marginCurrency) return undefined;
  if (was.marginMinor === (await initialMarginOf(context, was))) return undefined;
  return (was.marginMinor * homeIn(is).minor) / homeIn(was).minor;
}

/** Gives the function that passes whatever the wallet has gained since to those that wait for it. */
async function watchWallet(context: CommandContext, { companyId, sellCurrency, marginCurrency }: Conversion) {
  const before = new Map<string, bigint>();
  for (const currency of [sellCurrency, marginCurrency])
    before.set(currency, await availableMinor(context, companyId, currency));
  return async () => {
    for (const [currency, minor] of before)
      if ((await availableMinor(context, companyId, currency)) > minor)
        await meetRequests(context, companyId, currency);
  };
}

/** A window that was priced on the market costs the worst of its days, but is covered for the last. */
async function restated(context: ReadContext, deal: Conversion) {
  const { pair, startDate, settlementDate, costRate, pastMarket } = deal;
  const trade = { ...tradeOf(deal), coverRate: costRate };
  if (startDate === null || !pastMarket) return trade;
  const pricer = await pricerAt(context, pastMarket);
  const costFrom = (date?: CalendarDate) =>
    pricer.costRate(pair, directionOf(deal), settlementDate, date).value;
  return costFrom(startDate) === costRate ? { ...trade, coverRate: costFrom() } : trade;
}

async function moveRisk(context: CommandContext, was: Conversion, plan: Restatement): Promise<void> {
  await restate(context, plan);
  const losses = [...plan.losses.values()].map((loss) => transfer(house('errors'), house('position'), loss));
  await post(context, { kind: 'conversion', id: was.id, step: 'error' }, losses);
}

/** The caller holds both clients' locks, and ends and saves the wrong deal. */
export async function rebook(context: CommandContext, rebooking: Rebooking): Promise<Restatement> {
  const { was, draft } = rebooking;
  if (!isUnsettled(was)) await lockOpenCompany(context, was.companyId);
  const struckAt = await struckAtOf(context, was);
  const plan = await planRestatement(context, {
    was: await restated(context, was),
    is: draft && (await restated(context, draft)),
    kinIds: await kinOf(context, was),
    struckAt,
  });
  const usage = await releaseUsage(context, was.id);
  if (draft) await requireAllowed(context, draft, rebooking);
  const isPaid = draft !== null && (await wouldBePaid(context, was, draft, struckAt));
  if ((await promisedMinor(context, was.id)) > 0n)
    await Promise.all(proceedsReplaced.ask(context, was.id, draft));

  const passOnFreed = await watchWallet(context, was);
  const passOnDoubts = await watchDrawdown(context, await borrowerOf(context, was));
  const { spentMinor, repaidMinor } = await undo(context, was);
  if (!draft) {
    await moveRisk(context, was, plan);
    await reclaim(context, was, spentMinor);
    await passOnFreed();
    return plan;
  }

  const isSameClient = draft.companyId === was.companyId;
  const item = {
    ...(await limitedThen(context, draft)),
    userId: (isSameClient && usage?.userId) || null,
    unsettled: true,
  };
  await recordUsage(
    context,
    draft.id,
    { ...item, clientAuthorised: rebooking.authorised !== undefined },
    usage?.day,
  );
  const waitsForTransfer =
    draft.type === 'spot' && !isPaid && !['eWallet', 'creditFacility'].includes(draft.settlementType);
  if (waitsForTransfer) await passOnFreed();
  await claimProceeds(context, was, draft, spentMinor);
  const isSameMethod = isWithin(was, draft) && draft.settlementType === was.settlementType;
  if (!isSameClient) await tellClient(context, draft, 'bookedForYou');
  const struck = await strike(context, draft, {
    replacing: {
      takeRisk: () => moveRisk(context, was, plan),
      marginMinor: await marginFor(context, was, draft),
      isPayable: isSameMethod && draft.settlementDate >= was.settlementDate,
      isPaid,
      mayWait: !isPaidAsBooked(draft) || (isSameMethod && !was.funded),
    },
  });
  await conversions.insert(context, struck);
  await reclaim(context, was, spentMinor);
  if (isSameClient) {
    await repayDrawdown(context, struck.id, repaidMinor);
    await passOnDoubts(struck.id);
  }
  if (!waitsForTransfer) await passOnFreed();
  return plan;
}
