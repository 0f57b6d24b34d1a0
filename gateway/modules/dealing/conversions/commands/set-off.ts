import type { Deal } from '#shared/money/deal';
import type { User } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import { pricerOf } from '../../../market/pricing/index.js';
import { tenantOf } from '../../../parties/tenants/index.js';
import { termsOf, type Conversion } from '../conversion.js';
import { conversions } from '../store.js';
import { draftOf, strike } from './book.js';

/** Converts from a defaulter's wallet at cost. It is the house's act, so it counts against none of the client's limits. */
export async function bookSetOff(
  context: CommandContext<User>,
  companyId: string,
  deal: Deal,
): Promise<Conversion> {
  const { actor, now } = context;
  const terms = termsOf(
    { ...deal, costRate: deal.rate, type: 'spot', startDate: null, requestedDate: null },
    'eWallet',
    (await pricerOf(context)).spotDate(deal.pair),
    now,
    await tenantOf(context),
  );
  const draft = await draftOf(context, terms, {
    companyId,
    orderId: null,
    comment: 'Set-off on default',
    createdById: actor.id,
    createdBy: actor.name,
    byStaff: true,
  });
  return conversions.insert(context, await strike(context, draft));
}
