// What is being paid to a beneficiary, and what has been.
import { sql } from 'kysely';
import { beneficiaryRefusals } from '#shared/modules/transfers/beneficiaries/contract';
import { ENDED_PAYMENT_STATUSES } from '#shared/modules/transfers/payments/contract';
import type { ReadContext } from '#gateway/platform/commands/context';
import type { Beneficiary, DetailsChange } from './store.js';

export interface InProgress {
  readonly kind: 'payment' | 'batch';
  readonly id: string;
  readonly referenceNo: string;
}

/** For a query of `beneficiaries`: a few of its unfinished payments, and of the batches that have yet to make one. */
export const inProgress = sql<InProgress[]>`(
  select coalesce(jsonb_agg(jsonb_build_object('kind', kind, 'id', id, 'referenceNo', reference_no)), '[]') from (
    select 'payment' as kind, id, reference_no from payments
    where beneficiary_id = beneficiaries.id and status <> all(${ENDED_PAYMENT_STATUSES})
    union all
    select 'batch', id, reference_no from batches
    where company_id = beneficiaries.company_id and status in ('pendingApproval', 'preparing')
      and not beneficiaries.awaits_approval and exists (
        select from batch_items where batch_id = batches.id and payment_id is null and currency = beneficiaries.currency
          and details -> 'beneficiary' ->> 'accountNumber' = beneficiaries.account_number)
    limit 10
  ) unfinished)`;

/** Nothing changes under a payment, or it would go to details that the client has since disowned. */
export async function requireUnused({ tx }: ReadContext, { id, name }: Beneficiary): Promise<void> {
  const { unfinished } = await tx
    .selectFrom('beneficiaries')
    .select(inProgress.as('unfinished'))
    .where('id', '=', id)
    .executeTakeFirstOrThrow();
  if (unfinished[0])
    throw beneficiaryRefusals.beneficiaryInUse({ name, reference: unfinished[0].referenceNo });
}

/**
 * By beneficiary, the last change of details if nothing has been paid to them since. A payment that came to nothing, that
 * still waits for approval or that is being amended does not count.
 */
export async function unpaidChangesOf(
  { tx }: ReadContext,
  beneficiaries: readonly Beneficiary[],
  amendingId?: string,
): Promise<Map<string, DetailsChange>> {
  const changes = new Map(
    beneficiaries.flatMap(({ id, lastChange }) => (lastChange ? [[id, lastChange] as const] : [])),
  );
  if (changes.size === 0) return changes;
  const { rows } = await sql<{ beneficiaryId: string; changeId: string }>`
    select beneficiary_id, changed_details ->> 'id' as change_id from payments
    where beneficiary_id = any(${[...changes.keys()]}::uuid[]) and changed_details is not null
      and id is distinct from ${amendingId ?? null}::uuid
      and status not in ('pendingApproval', 'failed', 'returned', 'rejected', 'cancelled')`.execute(tx);
  for (const { beneficiaryId, changeId } of rows)
    if (changes.get(beneficiaryId)?.id === changeId) changes.delete(beneficiaryId);
  return changes;
}
