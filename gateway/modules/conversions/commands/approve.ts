import type { BodyOf } from '#shared/contract/endpoint';
import {
  conversionRefusals,
  type approveConversion as approveCall,
  type rejectConversion as rejectCall,
} from '#shared/conversions/contract';
import { amountOf } from '#shared/money/money';
import { fixedIn } from '#shared/pricing/deal';
import type { User } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import { decideApproval, withdrawApproval } from '../../approvals/index.js';
import { lockActiveCompany } from '../../clients/index.js';
import { claimLimits } from '../../limits/index.js';
import { createQuote, takeQuote, type Quote } from '../../pricing/index.js';
import { advance, termsOf, type Conversion } from '../conversion.js';
import { conversions } from '../store.js';
import { limitedItemOf, strike } from './book.js';

function requestOf(deal: Conversion | Quote) {
  return {
    sellCurrencyCode: deal.sellCurrency,
    buyCurrencyCode: deal.buyCurrency,
    fixedSide: deal.fixedSide,
    amount: amountOf(fixedIn(deal)),
    settlementDate:
      'requestedDate' in deal ? deal.requestedDate : deal.settlesWhenFunded ? null : deal.settlementDate,
  };
}

/** No rate was held while it waited, so approving books a fresh quote for the same request. */
export async function approveConversion(
  context: CommandContext<User>,
  id: string,
  input: BodyOf<typeof approveCall>,
): Promise<Conversion> {
  const conversion = await conversions.lock(context, id, input.expectedVersion);
  const { companyId, settlementType } = conversion;
  const approved = advance(conversion, 'approved', context);
  await decideApproval(context, id, 'approved');
  await lockActiveCompany(context, companyId);

  const request = requestOf(conversion);
  const quote = await takeQuote(
    context,
    companyId,
    input.quoteId ?? (await createQuote(context, companyId, request)).id,
  );
  if (JSON.stringify(requestOf(quote)) !== JSON.stringify(request)) throw conversionRefusals.quoteDiffers();

  const repriced = { ...approved, ...termsOf(quote, settlementType, context.now) };
  await claimLimits(context, id, limitedItemOf(context, repriced, null));
  return conversions.update(context, conversion, await strike(context, repriced));
}

export async function rejectConversion(
  context: CommandContext<User>,
  id: string,
  input: BodyOf<typeof rejectCall>,
): Promise<Conversion> {
  const conversion = await conversions.lock(context, id, input.expectedVersion);
  const rejected = advance(conversion, 'rejected', context, input.reason);
  await decideApproval(context, id, 'rejected');
  return conversions.update(context, conversion, rejected);
}

export async function withdrawConversion(
  context: CommandContext<User>,
  id: string,
  expectedVersion?: number,
): Promise<Conversion> {
  const conversion = await conversions.lock(context, id, expectedVersion);
  const withdrawn = advance(conversion, 'withdrawn', context);
  await withdrawApproval(context, id);
  return conversions.update(context, conversion, withdrawn);
}
