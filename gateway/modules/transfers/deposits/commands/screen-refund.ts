// A refund is a payment to the payer, so it asks compliance as a payment does.
import { sql } from 'kysely';
import type { Hit } from '#shared/modules/compliance/monitoring/contract';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { keepStopsStill, obstacleTo } from '../../../compliance/monitoring/index.js';
import { screenParties } from '../../../compliance/screening/index.js';
import { payerOf } from '../possible-payers.js';
import type { Refund } from '../refund.js';
import { deposits } from '../store.js';
import { screenAgain } from './admit.js';

export const obstacle = obstacleTo({
  companyId: sql`refunds.company_id`,
  account: sql`refunds.payer_account`,
  subjectIds: [sql`refunds.source_id`],
  currency: sql`case when refunds.kind in ('refund', 'overpayment') then refunds.currency end`,
});

export const unsentRefunds = ({ tx }: ReadContext) =>
  tx
    .selectFrom('refunds')
    .selectAll()
    .where(
      sql<boolean>`(status = 'pendingApproval' or status = 'returnInitiated' and by_bank and not timeline @> '[{"step": "sent"}]')`,
    );

/** The lists may have changed since the money came. Undefined while screening cannot run. */
async function hitsOn(context: CommandContext, refund: Refund): Promise<Hit[] | undefined> {
  const party = payerOf(refund);
  const hits = (await screenParties(context, party ? [{ companyId: refund.companyId, party }] : []))?.flat();
  // Compliance itself chose to send a rejected payer's money back, and only a stop overrules that.
  return refund.kind === 'rejection' ? (hits ?? []).filter(({ stop }) => stop) : hits;
}

/** The caller has locked the refund. While screening cannot run, nobody is clear. */
export async function mayLeave(context: CommandContext, refund: Refund): Promise<boolean> {
  await keepStopsStill(context);
  const free = await context.tx
    .selectFrom('refunds')
    .select('id')
    .where('id', '=', refund.id)
    .where(obstacle, 'is', null)
    .executeTakeFirst();
  return free !== undefined && (await hitsOn(context, refund))?.length === 0;
}

/** Gives compliance a ticket on a payer whose refund cannot leave. A refused approval could not save one. */
export async function screenRefundedPayer(context: CommandContext, depositId: string): Promise<void> {
  const deposit = await deposits.lock(context, depositId);
  const refund = await unsentRefunds(context).where('sourceId', '=', depositId).executeTakeFirst();
  const [hit] = (refund && (await hitsOn(context, refund))) ?? [];
  const next = hit ? await screenAgain(context, deposit, [hit.party]) : deposit;
  if (next !== deposit) await deposits.update(context, deposit, next);
}
