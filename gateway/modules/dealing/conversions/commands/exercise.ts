import { tradeDateAt } from '#shared/calendar/zone';
import type { Deal } from '#shared/money/deal';
import type { CommandContext } from '#gateway/platform/commands/context';
import { recordUsage } from '../../../money/limits/index.js';
import { houseSideOf, insertTrade } from '../../hedging/index.js';
import { tenantOf } from '../../../parties/tenants/index.js';
import { advance, termsOf, type Conversion } from '../conversion.js';
import { limitedItemOf } from '../limits.js';
import { tellClient } from '../notices.js';
import { conversions } from '../store.js';
import { draftOf } from './book.js';
import { claimFunds } from './fund.js';
import { progress } from './settle.js';

type Exercise = Pick<
  Conversion,
  | 'companyId'
  | 'optionId'
  | 'comment'
  | 'createdById'
  | 'createdBy'
  | 'settlementDate'
  | 'marginCurrency'
  | 'marginMinor'
>;

/**
 * An option already binds both sides, so nothing can refuse its conversion, which takes over the margin that it held.
 * The trade replaces the option's delta in the position, and so is not offered to automatic hedging.
 */
export async function bookExercise(
  context: CommandContext,
  deal: Deal,
  { marginCurrency, marginMinor, settlementDate, ...origin }: Exercise,
): Promise<Conversion> {
  await context.lockCompany(origin.companyId);
  const today = tradeDateAt(context.now);
  const valueDate = settlementDate > today ? settlementDate : today;
  const terms = termsOf(
    { ...deal, costRate: deal.rate, type: 'spot', startDate: null, requestedDate: valueDate },
    'eWallet',
    valueDate,
    context.now,
    await tenantOf(context),
  );
  const draft = await draftOf(context, terms, { ...origin, orderId: null, byStaff: true });
  const booked = { ...advance(draft, 'booked', context), marginCurrency, marginMinor };
  await recordUsage(context, booked.id, limitedItemOf(context, booked, null));
  await insertTrade(context, {
    ...houseSideOf({ deal, costRate: deal.rate, valueDate }),
    dealId: booked.id,
    companyId: booked.companyId,
  });
  await claimFunds(context, booked, 'later');
  await tellClient(context, booked, 'bookedForYou');
  return conversions.insert(context, await progress(context, booked));
}
