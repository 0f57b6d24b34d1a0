// A payee can match a list after its payment has been screened and released.
import { sql } from 'kysely';
import type { Money } from '#shared/money/money';
import { SYSTEM } from '#gateway/platform/actor';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { freezeFunds, releaseFunds, reserveFunds } from '../../funding/index.js';
import { tellCreator } from '../notices.js';
import { advance, isFrozen, type Payment } from '../payment.js';
import { payments } from '../store.js';
import { claimOf } from './fund.js';

export const RESUMED = 'payment.resumed';

const ticketOnPayee = (...statuses: string[]) => sql<boolean>`exists (
  select from alerts where alerts.status in (${sql.join(statuses)})
    and alerts.subject_id in (payments.beneficiary_id, payments.customer_id))`;

/** For a query on `payments`: the beneficiary or the customer has an undecided or a confirmed match. */
export const payeeIsMatched = ticketOnPayee('open', 'frozen');

async function holdsFor({ tx }: ReadContext, id: string, test: typeof payeeIsMatched): Promise<boolean> {
  const found = tx.selectFrom('payments').select('id').where('id', '=', id).where(test);
  return (await found.executeTakeFirst()) !== undefined;
}

export const isPayeeMatched = (context: ReadContext, { id }: Payment) =>
  holdsFor(context, id, payeeIsMatched);

export const isPayeeConfirmed = (context: ReadContext, { id }: Payment) =>
  holdsFor(context, id, ticketOnPayee('frozen'));

/** Keeps what a failed payment had reserved, or what has just been `returned` to the wallet. */
export async function freeze(context: CommandContext, payment: Payment, returned?: Money): Promise<Payment> {
  if (returned) await reserveFunds(context, claimOf(payment, context.now, payment.id, returned.minor));
  await freezeFunds(context, payment.id);
  return advance(payment, 'frozen', { actor: SYSTEM, now: context.now }, 'The payee is a confirmed match');
}

/** Once its ticket is passed or released, a party's waiting payments go on and its frozen money goes back. */
export async function followPayeeDecision(context: CommandContext, partyId: string): Promise<void> {
  const found = await context.tx
    .selectFrom('payments')
    .select('id')
    .where((where) => where.or([where('beneficiaryId', '=', partyId), where('customerId', '=', partyId)]))
    .where('status', 'in', ['sending', 'failed', 'returned'])
    .execute();
  for (const { id } of found) {
    const payment = await payments.lock(context, id);
    if (payment.status === 'sending')
      context.changed({ type: RESUMED, id, ownerId: payment.companyId, staffOnly: true });
    if (!isFrozen(payment) || (await isPayeeConfirmed(context, payment))) continue;
    await releaseFunds(context, id);
    await payments.update(context, payment, advance(payment, 'unfrozen', context));
    await tellCreator(context, payment, payment.status === 'failed' ? 'failed' : 'returned');
  }
}
