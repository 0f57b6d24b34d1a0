import type {
  approveBatch as approveCall,
  rejectBatch as rejectCall,
} from '#shared/modules/transfers/batches/contract';
import type { BodyOf } from '#shared/contract/endpoint';
import { refusals } from '#shared/contract/refusal';
import type { User } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import { decideApproval, withdrawApproval } from '../../../money/approvals/index.js';
import { lockActiveCompany } from '../../../money/funding/index.js';
import { claimLimits } from '../../../money/limits/index.js';
import { advance, type Batch } from '../batch.js';
import { batches } from '../store.js';
import { fund, limitedItemOf } from './fund.js';

export async function approveBatch(
  context: CommandContext<User>,
  id: string,
  { quoteIds, expectedVersion }: BodyOf<typeof approveCall>,
): Promise<Batch> {
  const batch = await batches.lock(context, id, expectedVersion);
  const approved = advance(batch, 'approved', context);
  // Staff may approve for a company with no other Admin, but that gives them no right to deal.
  if (context.actor.kind === 'staff' && quoteIds?.length) throw refusals.noPermission();
  await decideApproval(context, id, 'approved');
  await lockActiveCompany(context, batch.companyId);
  await claimLimits(context, id, limitedItemOf(context, batch.companyId, batch.totals, null));
  return batches.update(context, batch, await fund(context, approved, quoteIds));
}

export async function rejectBatch(
  context: CommandContext<User>,
  id: string,
  input: BodyOf<typeof rejectCall>,
): Promise<Batch> {
  const batch = await batches.lock(context, id, input.expectedVersion);
  const rejected = advance(batch, 'rejected', context, input.reason);
  await decideApproval(context, id, 'rejected');
  return batches.update(context, batch, rejected);
}

export async function withdrawBatch(
  context: CommandContext<User>,
  id: string,
  expectedVersion?: number,
): Promise<Batch> {
  const batch = await batches.lock(context, id, expectedVersion);
  const withdrawn = advance(batch, 'withdrawn', context);
  await withdrawApproval(context, id);
  return batches.update(context, batch, withdrawn);
}
