import { randomUUID } from 'node:crypto';
import type { BodyOf } from '#shared/contract/endpoint';
import type { bookConversion as bookCall } from '#shared/modules/dealing/conversions/contract';
import { homeIn, marginCurrencyOf } from '#shared/modules/dealing/conversions/home-side';
import { percentOf } from '#shared/money/money';
import { directionOf, fixedIn, type Deal } from '#shared/money/deal';
import type { User } from '#gateway/platform/actor';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { newReference } from '#gateway/platform/records/reference';
import { requestApproval } from '../../../money/approvals/index.js';
import { lockOpenCompany } from '../../../parties/clients/index.js';
import { lockActiveCompany } from '../../../money/funding/index.js';
import { availableMinor } from '../../../money/ledger/index.js';
import {
  claimLimits,
  companyTermsOf,
  recordUsage,
  requireUnfundedRoom,
} from '../../../money/limits/index.js';
import {
  companyOfQuote,
  lockFirmQuote,
  marketToKeep,
  markQuoteTaken,
  pricerOf,
} from '../../../market/pricing/index.js';
import { tenantOf } from '../../../parties/tenants/index.js';
import { recordClientDeal, recordProviderCover, recordTrade } from '../../hedging/index.js';
import { advance, isPaidAsBooked, termsOf, type Conversion } from '../conversion.js';
import { limitedItemOf, requireMayConvert, requireMayDealForward } from '../limits.js';
import { tellClient } from '../notices.js';
import { requireNearMarket, type Source } from '../source.js';
import { conversions } from '../store.js';
import {
  claimFunds,
  creditCostOf,
  fundByCredit,
  moveMargin,
  requireMayDraw,
  requirePayable,
} from './fund.js';
import { progress, settleIfDue } from './settle.js';

type Origin = Pick<Conversion, 'companyId' | 'orderId' | 'comment' | 'createdById' | 'createdBy'> &
  Partial<Pick<Conversion, 'id' | 'byStaff' | 'commentInternal' | 'creditWeeks' | 'optionId'>>;

export async function draftOf(
  context: ReadContext,
  terms: ReturnType<typeof termsOf>,
  origin: Origin,
): Promise<Conversion> {
  const id = origin.id ?? randomUUID();
  return {
    byStaff: false,
    commentInternal: null,
    creditWeeks: null,
    optionId: null,
    ...terms,
    ...origin,
    id,
    referenceNo: newReference('CV'),
    status: 'pendingApproval',
    funded: false,
    priority: null,
    marginCurrency: marginCurrencyOf(terms, (await tenantOf(context)).baseCurrency),
    marginMinor: 0n,
    costMinor: null,
    amendment: null,
    correction: null,
    correctsId: null,
    lossIsError: false,
    pastMarket: null,
    parentId: null,
    familyId: id,
    dealtAt: null,
    endedAt: null,
    timeline: [],
    createdAt: context.now,
  };
}

/** A deal that is covered as it is booked is not offered to automatic hedging. */
export async function takeRisk(context: CommandContext, deal: Conversion, source?: Source): Promise<void> {
  if (!source) return recordClientDeal(context, deal);
  const { id, companyId, costRate, settlementDate: valueDate } = deal;
  await recordTrade(context, { id, companyId, deal, costRate, valueDate });
  await recordProviderCover(context, {
    dealId: id,
    providerId: source.providerId,
    isChecked: source.isChecked,
    deal,
    costRate,
    valueDate,
  });
}

export async function initialMarginOf(context: ReadContext, deal: Conversion): Promise<bigint> {
  if (deal.type === 'spot') return 0n;
  return percentOf(homeIn(deal).minor, (await companyTermsOf(context, deal.companyId)).initialMarginPercent);
}

/** What a deal takes over from the wrong one that it replaces. */
interface Replacing {
  takeRisk(): Promise<void>;
  /** If not the company's usual margin. */
  readonly marginMinor: bigint | undefined;
  /** Its way of paying is already arranged. */
  readonly isPayable: boolean;
  /** Its money has come, so the wallet pays if it can. */
  readonly isPaid: boolean;
  /** It waits for its money, rather than being refused, if the wallet cannot. */
  readonly mayWait: boolean;
}

/** Makes the deal binding: the house takes the risk, and the client's money is held or asked for. */
export async function strike(
  context: CommandContext,
  draft: Conversion,
  { source, replacing }: { source?: Source; replacing?: Replacing } = {},
): Promise<Conversion> {
  const booked = {
    ...advance(draft, 'booked', context),
    pastMarket: draft.pastMarket ?? (await marketToKeep(context, draft.pair)),
    marginMinor: replacing?.marginMinor ?? (await initialMarginOf(context, draft)),
  };
  if (!replacing?.isPayable) await requirePayable(context, booked);
  await (replacing ? replacing.takeRisk() : takeRisk(context, booked, source));
  await moveMargin(context, booked, 'marginTaken', booked.marginMinor);
  if (booked.settlementType === 'creditFacility')
    return settleIfDue(context, await fundByCredit(context, booked));

  const isShort = async () =>
    (await availableMinor(context, booked.companyId, booked.sellCurrency)) < booked.sellMinor;
  if ((isPaidAsBooked(booked) || replacing?.isPaid) && !(replacing?.mayWait && (await isShort()))) {
    await claimFunds(context, booked, 'now');
    return settleIfDue(context, { ...advance(booked, 'funded', context), funded: true });
  }
  await claimFunds(context, booked, 'later');
  return booked.type === 'spot' ? booked : progress(context, booked);
}

interface BookingOptions {
  readonly source?: Source;
  /** The caller binds a payment to it and then calls `payFromWallet`, so it is never left unfunded. */
  readonly paysNext?: boolean;
}

export async function bookConversion(
  context: CommandContext<User>,
  input: BodyOf<typeof bookCall>,
  { source, paysNext = false }: BookingOptions = {},
): Promise<Conversion> {
  const { actor } = context;
  const byStaff = actor.kind === 'staff';
  const company = await lockOpenCompany(
    context,
    actor.companyId ?? (await companyOfQuote(context, input.quoteId)),
  );
  const [companyId, id] = [company.id, randomUUID()];
  const quote = await lockFirmQuote(context, companyId, input.quoteId);
  const pricer = await pricerOf(context);
  const terms = termsOf(
    { ...quote, costRate: source?.costRate ?? quote.costRate },
    input.settlementType,
    pricer.spotDate(quote.pair),
    context.now,
    await tenantOf(context),
  );
  if (source) {
    const date = quote.requestedDate ?? pricer.spotDate(quote.pair);
    requireNearMarket(
      source,
      pricer.costRate(quote.pair, directionOf(quote), date, quote.startDate ?? undefined),
    );
  }
  const draft = await draftOf(context, terms, {
    id,
    companyId,
    orderId: null,
    comment: input.comment || null,
    commentInternal: (byStaff && input.commentInternal) || null,
    createdById: actor.id,
    createdBy: actor.name,
    byStaff,
    creditWeeks: input.tenorWeeks ?? null,
  });

  await requireMayConvert(context, company, draft);
  if (draft.settlementType === 'creditFacility') await requireMayDraw(context, draft);

  await requireMayDealForward(context, draft);
  const item = {
    ...limitedItemOf(context, draft, byStaff ? null : actor.id),
    ...(paysNext && { unfunded: false }),
    clientAuthorised: input.clientAuthorised,
  };
  const breach = await claimLimits(context, draft.id, item);
  await markQuoteTaken(context, quote.id, id);
  if (breach) {
    await requestApproval(context, {
      kind: 'conversion',
      record: draft,
      subject: draft.pair,
      amount: fixedIn(draft),
      cost: await creditCostOf(context, draft),
      breach,
    });
    return conversions.insert(context, advance(draft, 'requested', context));
  }
  if (byStaff) await tellClient(context, draft, 'bookedForYou');
  return conversions.insert(context, await strike(context, draft, { source }));
}

/** The order has already passed its limits. The wallet pays if it can, and otherwise, if the client may leave it unfunded, the money is due by spot. */
export async function bookFilledOrder(
  context: CommandContext,
  deal: Deal,
  { costRate, providerId }: { costRate: string; providerId?: string },
  origin: Origin,
): Promise<Conversion> {
  await lockActiveCompany(context, origin.companyId);
  const walletCovers = (await availableMinor(context, origin.companyId, deal.sellCurrency)) >= deal.sellMinor;
  const terms = termsOf(
    { ...deal, costRate, type: 'spot', startDate: null, requestedDate: null },
    walletCovers ? 'eWallet' : 'wireTransfer',
    (await pricerOf(context)).spotDate(deal.pair),
    context.now,
    await tenantOf(context),
  );
  const draft = await draftOf(context, terms, origin);
  const item = limitedItemOf(context, draft, null);
  if (item.unfunded) await requireUnfundedRoom(context, draft.companyId, item.audMinor);
  await recordUsage(context, draft.id, item);
  const source = providerId === undefined ? undefined : { costRate, providerId };
  return conversions.insert(context, await strike(context, draft, { source }));
}
