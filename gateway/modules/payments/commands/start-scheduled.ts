import { dateIn } from '#shared/calendar/zone';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { tenantOf } from '../../tenants/index.js';
import { advance, can } from '../payment.js';
import { payments } from '../store.js';

export async function scheduledForToday(context: ReadContext): Promise<string[]> {
  const today = dateIn((await tenantOf(context)).timeZone, context.now);
  const due = await context.tx
    .selectFrom('payments')
    .select('id')
    .where('status', '=', 'scheduled')
    .where('paymentDate', '<=', today)
    .orderBy('seq')
    .execute();
  return due.map((payment) => payment.id);
}

export async function startScheduled(context: CommandContext, id: string): Promise<void> {
  const payment = await payments.lock(context, id);
  if (can(payment, 'due')) await payments.update(context, payment, advance(payment, 'due', context));
}
