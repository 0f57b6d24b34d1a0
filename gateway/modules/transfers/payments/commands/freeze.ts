// A payee can match a list after its payment has been screened and released.
import { sql } from 'kysely';
import type { Money } from '#shared/money/money';
import { SYSTEM } from '#gateway/platform/actor';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { freezeFunds, releaseFunds, reserveFunds } from '../../../money/funding/index.js';
import { stopOn } from '../../../compliance/screening/index.js';
import { tellCreator } from '../notices.js';
import { advance, can, isFrozen, type Payment } from '../payment.js';
import { payments } from '../store.js';
import { claimOf } from './fund.js';

/** The beneficiary or the customer is a confirmed match, or the account is that of one. */
export async function isPayeeConfirmed({ tx }: ReadContext, { id }: Payment): Promise<boolean> {
  const found = await tx
    .selectFrom('payments')
    .select('id')
    .where('id', '=', id)
    .where(
      sql<boolean>`(${stopOn(sql`payments.company_id`, sql`payments.payee`)} is not null or exists (
        select from alerts where status = 'frozen' and subject_id in (payments.beneficiary_id, payments.customer_id)))`,
    )
    .executeTakeFirst();
  return found !== undefined;
}

/** Keeps what a failed payment had reserved, or what has just been `returned` to the wallet. */
export async function freeze(context: CommandContext, payment: Payment, returned?: Money): Promise<Payment> {
  if (returned) await reserveFunds(context, claimOf(payment, context.now, payment.id, returned.minor));
  await freezeFunds(context, payment.id);
  return advance(payment, 'frozen', { actor: SYSTEM, now: context.now }, 'The payee is a confirmed match');
}

export async function frozenAfterRelease({ tx }: ReadContext): Promise<string[]> {
  const found = await tx
    .selectFrom('fundingRequests')
    .innerJoin('payments', 'payments.id', 'fundingRequests.ownerId')
    .select('payments.id')
    .where('fundingRequests.status', '=', 'frozen')
    .where('payments.status', 'in', ['failed', 'returned'])
    .execute();
  return found.map(({ id }) => id);
}

/** The money goes back to the wallet once its payee is released. */
export async function unfreeze(context: CommandContext, id: string): Promise<void> {
  const payment = await payments.lock(context, id);
  if (!can(payment, 'unfrozen') || !isFrozen(payment) || (await isPayeeConfirmed(context, payment))) return;
  await releaseFunds(context, id);
  await payments.update(context, payment, advance(payment, 'unfrozen', context));
  await tellCreator(context, payment, payment.status === 'failed' ? 'failed' : 'returned');
}
