import { isDeepStrictEqual } from 'node:util';
import type { BodyOf } from '#shared/contract/endpoint';
import {
  conversionRefusals,
  type approveConversion as approveCall,
  type rejectConversion as rejectCall,
} from '#shared/modules/dealing/conversions/contract';
import { amountOf, Decimal, describeMoney } from '#shared/money/money';
import { boughtIn, fixedIn, soldIn } from '#shared/money/deal';
import type { User } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import { decideApproval, requireMayDecide, withdrawApproval } from '../../../money/approvals/index.js';
import { lockOpenCompany } from '../../../parties/clients/index.js';
import { claimLimits } from '../../../money/limits/index.js';
import {
  createQuote,
  lockFirmQuote,
  markQuoteTaken,
  pricerOf,
  type Quote,
} from '../../../market/pricing/index.js';
import { tenantOf } from '../../../parties/tenants/index.js';
import { advance, termsOf, type Conversion } from '../conversion.js';
import { limitedItemOf, requireMayConvert, requireMayDealForward } from '../limits.js';
import { conversions } from '../store.js';
import { strike } from './book.js';
import { decideAmendment, withdrawAmendment } from './decide.js';
import { creditCostOf } from './fund.js';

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

/** No rate was held while it waited, so approving books the quote that the approver saw, or a fresh one that is no worse than the request's. */
export async function approveConversion(
  context: CommandContext<User>,
  id: string,
  input: BodyOf<typeof approveCall>,
): Promise<Conversion> {
  const conversion = await conversions.lock(context, id, input.expectedVersion);
  if (conversion.amendment) return decideAmendment(context, id, 'companyAdmin', input);
  const { companyId, settlementType } = conversion;
  const approved = advance(conversion, 'approved', context);
  const requestedCost = await requireMayDecide(context, id);
  await requireMayConvert(context, await lockOpenCompany(context, companyId), conversion);

  const request = requestOf(conversion);
  const quote = await lockFirmQuote(
    context,
    companyId,
    input.quoteId ?? (await createQuote(context, companyId, request)).id,
  );
  await markQuoteTaken(context, quote.id, id);
  if (!isDeepStrictEqual(requestOf(quote), request)) throw conversionRefusals.quoteDiffers();

  if (
    input.quoteId === undefined &&
    (quote.sellMinor > conversion.sellMinor || quote.buyMinor < conversion.buyMinor)
  )
    throw conversionRefusals.priceMoved({
      sold: describeMoney(soldIn(quote)),
      bought: describeMoney(boughtIn(quote)),
      rate: quote.rate,
    });
  const spotDate = (await pricerOf(context)).spotDate(quote.pair);
  const repriced = {
    ...approved,
    ...termsOf(quote, settlementType, spotDate, context.now, await tenantOf(context)),
  };
  await requireMayDealForward(context, repriced);
  await claimLimits(context, id, limitedItemOf(context, repriced, null));
  const cost = await creditCostOf(context, repriced);
  if (cost) {
    // With no figure of the approver's, the facility's terms are compared on the amount that was asked for.
    const [judged, most] =
      input.maxCost === undefined
        ? [(await creditCostOf(context, conversion)) ?? cost, requestedCost ? amountOf(requestedCost) : '0']
        : [cost, input.maxCost];
    if (Decimal(amountOf(judged)).gt(most))
      throw conversionRefusals.creditCostMoved({ cost: describeMoney(cost) });
  }
  await decideApproval(context, id, 'approved', cost);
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
  if (conversion.amendment) return withdrawAmendment(context, conversion);
  const withdrawn = advance(conversion, 'withdrawn', context);
  await withdrawApproval(context, id);
  return conversions.update(context, conversion, withdrawn);
}
