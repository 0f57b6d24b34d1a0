import type { CommandContext } from '#gateway/platform/commands/context';
import { meetRequests, unbindRequest } from '../../../money/funding/index.js';
import { advance, can, type Payment } from '../payment.js';
import { payments } from '../store.js';
import { hasSource, releaseHolds } from './fund.js';

async function sourcesWithout(
  context: CommandContext,
  payment: Payment,
  conversionId: string,
): Promise<Payment['sources']> {
  if (payment.status === 'pendingApproval') {
    await releaseHolds(context, payment);
    return [];
  }
  const freed = payment.sources.filter((source) => source.conversion?.id === conversionId);
  for (const { holdId } of freed) await unbindRequest(context, holdId);
  return payment.sources.map((source) => (freed.includes(source) ? { ...source, conversion: null } : source));
}

/** What waited for a conversion's proceeds now waits for the wallet. A payment that needs approval then holds nothing. */
export async function unbindPayments(context: CommandContext, conversionId: string): Promise<void> {
  const bound = await context.tx
    .selectFrom('payments')
    .select('id')
    .where(hasSource({ conversion: { id: conversionId } }))
    .orderBy('seq')
    .execute();
  for (const { id } of bound) {
    const payment = await payments.lock(context, id);
    if (!can(payment, 'unbound') || !payment.sources.some((source) => source.conversion?.id === conversionId))
      continue;
    const sources = await sourcesWithout(context, payment, conversionId);
    await payments.update(context, payment, { ...advance(payment, 'unbound', context), sources });
    await meetRequests(context, payment.companyId, payment.currency);
  }
}
