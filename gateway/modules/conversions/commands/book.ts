import { randomUUID } from 'node:crypto';
import type { BodyOf } from '#shared/contract/endpoint';
import type { bookConversion as bookCall } from '#shared/conversions/contract';
import { fixedIn, soldIn, type Deal } from '#shared/pricing/deal';
import { ownCompanyId, type User } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import { newReference } from '#gateway/platform/records/reference';
import { requestApproval } from '../../approvals/index.js';
import { lockActiveCompany } from '../../clients/index.js';
import { requestFunds, reserveFunds } from '../../funding/index.js';
import { availableMinor } from '../../ledger/index.js';
import { audMinorOfDeal, claimLimits, recordUsage, type LimitedItem } from '../../limits/index.js';
import { takeQuote } from '../../pricing/index.js';
import { recordClientDeal } from '../../treasury/index.js';
import { advance, isBookEntry, termsOf, type Conversion, type Terms } from '../conversion.js';
import { conversions } from '../store.js';
import { settleIfDue } from './settle.js';

type Origin = Pick<Conversion, 'companyId' | 'orderId' | 'comment' | 'createdById' | 'createdBy'>;

function draftOf(terms: Terms, origin: Origin, now: Date): Conversion {
  return {
    ...terms,
    ...origin,
    id: randomUUID(),
    referenceNo: newReference('CV'),
    status: 'pendingApproval',
    funded: false,
    timeline: [],
    createdAt: now,
  };
}

export function limitedItemOf(
  context: CommandContext,
  conversion: Conversion,
  userId: string | null,
): LimitedItem {
  const { companyId } = conversion;
  return {
    companyId,
    userId,
    kind: 'conversion',
    audMinor: audMinorOfDeal(context, conversion),
    unsettled: !isBookEntry(conversion),
  };
}

/** Makes the deal binding: the house takes the risk, and the client's money is held or asked for. */
export async function strike(context: CommandContext, draft: Conversion): Promise<Conversion> {
  const booked = advance(draft, 'booked', context);
  await recordClientDeal(context, booked);

  const claim = {
    companyId: booked.companyId,
    ownerKind: 'conversion',
    ownerId: booked.id,
    amount: soldIn(booked),
    dueDate: booked.settlementDate,
  };
  if (booked.settlementType !== 'eWallet') {
    await requestFunds(context, claim);
    return booked;
  }
  await reserveFunds(context, claim);
  return settleIfDue(context, { ...advance(booked, 'funded', context), funded: true });
}

export async function bookConversion(
  context: CommandContext<User>,
  input: BodyOf<typeof bookCall>,
): Promise<Conversion> {
  const { actor, now } = context;
  const { id: companyId } = await lockActiveCompany(context, ownCompanyId(actor));
  const terms = termsOf(await takeQuote(context, companyId, input.quoteId), input.settlementType, now);
  const draft = draftOf(
    terms,
    {
      companyId,
      orderId: null,
      comment: input.comment || null,
      createdById: actor.id,
      createdBy: actor.name,
    },
    now,
  );

  const breach = await claimLimits(context, draft.id, limitedItemOf(context, draft, actor.id));
  if (!breach) return conversions.insert(context, await strike(context, draft));

  await requestApproval(context, {
    kind: 'conversion',
    record: draft,
    subject: draft.pair,
    amount: fixedIn(draft),
    breach,
  });
  return conversions.insert(context, advance(draft, 'requested', context));
}

/** The order has already passed its limits. The wallet pays if it can, and otherwise the money is due by spot. */
export async function bookFilledOrder(
  context: CommandContext,
  deal: Deal,
  costRate: string,
  origin: Origin,
): Promise<Conversion> {
  await lockActiveCompany(context, origin.companyId);
  const walletCovers = (await availableMinor(context, origin.companyId, deal.sellCurrency)) >= deal.sellMinor;
  const terms = termsOf(
    { ...deal, costRate, requestedDate: null },
    walletCovers ? 'eWallet' : 'wireTransfer',
    context.now,
  );
  const draft = draftOf(terms, origin, context.now);
  await recordUsage(context, draft.id, limitedItemOf(context, draft, null));
  return conversions.insert(context, await strike(context, draft));
}
