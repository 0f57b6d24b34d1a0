import type { CommandContext } from '#gateway/platform/commands/context';
import { meetRequests, releaseFunds, unbindRequest } from '../../funding/index.js';
import { advance, can } from '../payment.js';
import { payments } from '../store.js';

/** The payments that waited for a conversion's proceeds now wait for the wallet. One that needs approval holds nothing. */
export async function unbindPayments(context: CommandContext, conversionId: string): Promise<void> {
  const bound = await context.tx
    .selectFrom('payments')
    .select('id')
    .where('conversionId', '=', conversionId)
    .orderBy('seq')
    .execute();
  for (const { id } of bound) {
    const payment = await payments.lock(context, id);
    if (payment.conversionId === null || !can(payment, 'unbound')) continue;
    if (payment.status === 'pendingApproval') await releaseFunds(context, id);
    else await unbindRequest(context, id);
    await payments.update(context, payment, { ...advance(payment, 'unbound', context), conversionId: null });
    await meetRequests(context, payment.companyId, payment.currency);
  }
}
