// What is being paid to a beneficiary, and what has been.
import { sql } from 'kysely';
import { beneficiaryRefusals } from '#shared/modules/transfers/beneficiaries/contract';
import type { ReadContext } from '#gateway/platform/commands/context';
import { paymentsMade, workInProgress, type InProgress } from './questions.js';
import type { Beneficiary, DetailsChange } from './store.js';

/** For a query of `beneficiaries`: a few of its unfinished payments and batches. */
export const inProgress = () => sql<InProgress[]>`(
  select coalesce(jsonb_agg(jsonb_build_object('kind', kind, 'id', id, 'referenceNo', reference_no)), '[]')
  from (select * from ${workInProgress.rows()} as work order by kind desc limit 10) as unfinished)`;

/** Nothing changes under a payment, or it would go to details that the client has since disowned. */
export async function requireUnused({ tx }: ReadContext, { id, name }: Beneficiary): Promise<void> {
  const { unfinished } = await tx
    .selectFrom('beneficiaries')
    .select(inProgress().as('unfinished'))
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
    select beneficiaries.id as beneficiary_id, change_id from beneficiaries, lateral ${paymentsMade.rows()} as made
    where beneficiaries.id = any(${[...changes.keys()]}::uuid[]) and change_id is not null and counts
      and made.id is distinct from ${amendingId ?? null}::uuid`.execute(tx);
  for (const { beneficiaryId, changeId } of rows)
    if (changes.get(beneficiaryId)?.id === changeId) changes.delete(beneficiaryId);
  return changes;
}
