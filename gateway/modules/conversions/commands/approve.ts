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
import { lockOpenCompany } from '../../clients/index.js';
import { claimLimits } from '../../limits/index.js';
import { createQuote, pricerOf, takeQuote, type Quote } from '../../pricing/index.js';
import { advance, termsOf, type Conversion } from '../conversion.js';
import { limitedItemOf, requireMayConvert, requireWithinTenor } from '../limits.js';
import { conversions } from '../store.js';
import { strike } from './book.js';
import { decideAmendment, withdrawAmendment } from './decide.js';

function requestOf(deal: Conversion | Quote) {
  return {
    sellCurrencyCode: deal.sellCurrency,
    buyCurrencyCode: deal.buyCurrency,
    fixedSide: deal.fixedSide,
    amount: amountOf(fixedIn(deal)),
    startDate: deal.startDate,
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
  if (conversion.amendment) return decideAmendment(context, id, 'companyAdmin', {});
  const { companyId, settlementType } = conversion;
  const approved = advance(conversion, 'approved', context);
  await decideApproval(context, id, 'approved');
  await requireMayConvert(context, await lockOpenCompany(context, companyId), conversion);

  const request = requestOf(conversion);
  const quote = await takeQuote(
    context,
    companyId,
    input.quoteId ?? (await createQuote(context, companyId, request)).id,
  );
  if (JSON.stringify(requestOf(quote)) !== JSON.stringify(request)) throw conversionRefusals.quoteDiffers();

  const spotDate = (await pricerOf(context)).spotDate(quote.pair);
  const repriced = { ...approved, ...termsOf(quote, settlementType, spotDate, context.now) };
  await requireWithinTenor(context, repriced);
  await claimLimits(context, id, limitedItemOf(context, repriced, null));
  return conversions.update(context, conversion, await strike(context, repriced));
}

export async function rejectConversion(
  context: CommandContext<User>,
  id: string,
  input: BodyOf<typeof rejectCall>,
): Promise<Conversion> {
  const conversion = await conversions.lock(context, id, input.expectedVersion);
  if (conversion.amendment) return decideAmendment(context, id, 'companyAdmin', input);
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
  if (conversion.amendment) return withdrawAmendment(context, conversion, conversion.amendment);
  const withdrawn = advance(conversion, 'withdrawn', context);
  await withdrawApproval(context, id);
  return conversions.update(context, conversion, withdrawn);
}
