// Asking an Admin to accept bank details, and their answer.
import { randomUUID } from 'node:crypto';
import type { rejectBeneficiaryChange as rejectCall } from '#shared/modules/transfers/beneficiaries/changes';
import { beneficiaryDetails } from '#shared/modules/transfers/beneficiaries/contract';
import type { BodyOf } from '#shared/contract/endpoint';
import { money } from '#shared/money/money';
import type { User } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import { parseInput } from '#gateway/platform/http/input';
import { newReference } from '#gateway/platform/records/reference';
import { decideApproval, requestApproval, withdrawApproval } from '../../../money/approvals/index.js';
import { advance, changes, waitingChangesOf, type BeneficiaryChange } from '../change.js';
import { asInput, detailsFrom, detailsOf, inForce } from '../details.js';
import { requireUnused } from '../payments-to.js';
import { getBeneficiary, saveBeneficiary, UNCHECKED, type Beneficiary, type Details } from '../store.js';

/** Does nothing when no change waits. */
export async function dropWaitingChange(
  context: CommandContext,
  { id }: Beneficiary,
  step: 'withdrawn' | 'replaced',
): Promise<void> {
  const changeId = (await waitingChangesOf(context, [id])).get(id);
  if (!changeId) return;
  const change = await changes.get(context, changeId);
  await withdrawApproval(context, changeId);
  await changes.update(context, change, advance(change, step, context));
}

export async function requestChange(
  context: CommandContext<User>,
  beneficiary: Beneficiary,
  after: Details,
  resembles: Details | undefined,
): Promise<void> {
  const { actor, now } = context;
  await dropWaitingChange(context, beneficiary, 'replaced');
  const draft: BeneficiaryChange = {
    id: randomUUID(),
    companyId: beneficiary.companyId,
    referenceNo: newReference('BC'),
    status: 'pendingApproval',
    kind: beneficiary.awaitsApproval ? 'lookAlike' : 'edit',
    beneficiaryId: beneficiary.id,
    before: detailsOf((beneficiary.awaitsApproval && resembles) || beneficiary),
    after,
    resembles: resembles ? detailsOf(resembles) : null,
    ...UNCHECKED,
    createdById: actor.id,
    createdBy: actor.name,
    timeline: [],
    createdAt: now,
  };
  const record = await changes.insert(context, advance(draft, 'created', context));
  const amount = money(after.currency, 0n);
  await requestApproval(context, { kind: 'beneficiary', record, subject: record.before.name, amount });
}

/** Only what the Admin saw changing is changed, so an edit to anything else since is kept. */
function withChange(beneficiary: Beneficiary, { kind, before, after }: BeneficiaryChange): Details {
  if (kind === 'lookAlike') return after;
  const changed = Object.entries(after).filter(([field, value]) => before[field as keyof Details] !== value);
  return { ...beneficiary, ...Object.fromEntries(changed) };
}

export async function approveChange(
  context: CommandContext<User>,
  id: string,
  expectedVersion?: number,
): Promise<BeneficiaryChange> {
  const change = await changes.lock(context, id, expectedVersion);
  const approved = advance(change, 'approved', context);
  await decideApproval(context, id, 'approved');
  const beneficiary = await getBeneficiary(context, change.companyId, change.beneficiaryId);
  await requireUnused(context, beneficiary);

  const details = parseInput(
    beneficiaryDetails,
    asInput(withChange(beneficiary, change)),
    context.actor.language,
  );
  const { createdBy: by, resembles, payeeCheck, checkedName } = change;
  await saveBeneficiary(context, 'changed', beneficiary, {
    ...inForce(beneficiary, detailsFrom(details), { by, at: context.now, resembles }),
    payeeCheck,
    checkedName,
  });
  return changes.update(context, change, approved);
}

/** A look-alike goes with its request. */
async function end(context: CommandContext, change: BeneficiaryChange, ended: BeneficiaryChange) {
  const { companyId, beneficiaryId } = change;
  const beneficiary = await getBeneficiary(context, companyId, beneficiaryId);
  if (beneficiary.awaitsApproval)
    await saveBeneficiary(context, 'removed', beneficiary, { removedAt: context.now });
  else context.changed({ type: 'beneficiary.changeEnded', id: beneficiaryId, ownerId: companyId });
  return changes.update(context, change, ended);
}

export async function rejectChange(
  context: CommandContext<User>,
  id: string,
  { reason, expectedVersion }: BodyOf<typeof rejectCall>,
): Promise<BeneficiaryChange> {
  const change = await changes.lock(context, id, expectedVersion);
  const rejected = advance(change, 'rejected', context, reason);
  await decideApproval(context, id, 'rejected');
  return end(context, change, rejected);
}

export async function withdrawChange(
  context: CommandContext<User>,
  id: string,
  expectedVersion?: number,
): Promise<BeneficiaryChange> {
  const change = await changes.lock(context, id, expectedVersion);
  const withdrawn = advance(change, 'withdrawn', context);
  await withdrawApproval(context, id);
  return end(context, change, withdrawn);
}
