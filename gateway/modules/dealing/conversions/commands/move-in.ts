import type { CalendarDate } from '#shared/calendar/date';
import type { Deal } from '#shared/money/deal';
import type { User } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import { recordUsage } from '../../../money/limits/index.js';
import { tenantOf } from '../../../parties/tenants/index.js';
import { advance, termsOf, type Conversion } from '../conversion.js';
import { limitedItemOf } from '../limits.js';
import { conversions } from '../store.js';
import { draftOf, takeRisk } from './book.js';
import { claimFunds, moveMargin } from './fund.js';
import { progress } from './settle.js';

export interface OpenForward extends Deal {
  readonly companyId: string;
  readonly reference: string;
  readonly costRate: string;
  readonly tradeDate: CalendarDate;
  readonly settlementDate: CalendarDate;
  readonly startDate: CalendarDate | null;
  readonly marginMinor: bigint;
  /** Who covered it, if anyone did. */
  readonly providerId: string | null;
}

/** A forward that was dealt in another system is already binding. So it counts against the limits, but none can refuse it. */
export async function carryInForward(
  context: CommandContext<User>,
  forward: OpenForward,
): Promise<Conversion> {
  const { companyId, costRate, settlementDate, marginMinor, providerId } = forward;
  await context.lockCompany(companyId);
  const type = forward.startDate === null ? 'forward' : 'windowForward';
  const terms = termsOf(
    { ...forward, type, requestedDate: settlementDate },
    'eWallet',
    settlementDate,
    context.now,
    await tenantOf(context),
  );
  const draft = await draftOf(
    context,
    { ...terms, tradeDate: forward.tradeDate },
    {
      companyId,
      orderId: null,
      comment: forward.reference,
      createdById: context.actor.id,
      createdBy: context.actor.name,
      byStaff: true,
    },
  );
  const carried = advance(draft, 'carriedOver', context);
  await recordUsage(context, carried.id, limitedItemOf(context, carried, null));
  await takeRisk(
    context,
    carried,
    providerId === null ? undefined : { providerId, costRate, isChecked: true },
  );
  await moveMargin(context, carried, 'marginTaken', marginMinor);
  await claimFunds(context, carried, 'later');
  return conversions.insert(context, await progress(context, { ...carried, marginMinor }));
}
