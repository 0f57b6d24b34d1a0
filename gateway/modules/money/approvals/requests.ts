import {
  approvalRefusals,
  APPROVERS,
  type ApprovalAction,
  type ApprovalKind,
} from '#shared/modules/money/approvals/contract';
import { describeMoney, type Money } from '#shared/money/money';
import { wordsOf } from '#shared/text/words';
import type { User } from '#gateway/platform/actor';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { subjectOf } from '#gateway/platform/proposals/watch';
import type { Tracked } from '#gateway/platform/records/lifecycle';
import { usersById, usersWith } from '../../parties/identity/index.js';
import type { Breach } from '../limits/index.js';
import { notify } from '../../parties/notifications/index.js';
import { noticeOf } from './notices.js';
import { clientApproversOf } from './queries.js';
import { costOf, memberRequests, selectApprovals, type Approval } from './store.js';

/** A company's Admins, or the individual themselves. */
export async function adminsOf(context: ReadContext, kind: ApprovalKind, companyId: string) {
  const admins = [];
  for (const permission of clientApproversOf(kind))
    admins.push(...(await usersWith(context, permission, companyId)));
  return admins;
}

/** An API key counts as the member who made it. */
export async function isAdminOf(context: ReadContext<User>, kind: ApprovalKind, companyId: string) {
  return (await adminsOf(context, kind, companyId)).some(({ id }) => id === context.actor.id);
}

const getApproval = ({ tx }: ReadContext, id: string) =>
  selectApprovals(tx).where('approvals.id', '=', id).executeTakeFirstOrThrow();
type Requested = Awaited<ReturnType<typeof getApproval>>;

async function otherAdmins(context: ReadContext, { kind, companyId, requestedById }: Requested) {
  return (await adminsOf(context, kind, companyId)).filter((admin) => admin.id !== requestedById);
}

interface Request {
  readonly kind: ApprovalKind;
  readonly action?: ApprovalAction;
  readonly record: Tracked;
  readonly subject: string;
  readonly amount: Money;
  readonly cost?: Money;
  /** With none, it waits because it changes bank details. */
  readonly breach?: Breach;
}

export async function requestApproval(
  context: CommandContext<User>,
  { kind, action = 'create', record, subject, amount, cost, breach }: Request,
): Promise<void> {
  const id = await memberRequests.propose(context, {
    ...subjectOf(record),
    summary: `${wordsOf(action)} a ${kind}: ${subject}`,
    figures: { Amount: breach && amount, Cost: cost },
  });
  const asked: Approval = {
    id,
    companyId: record.companyId,
    kind,
    action,
    subjectId: record.id,
    referenceNo: record.referenceNo,
    subject,
    currency: amount.currency,
    minor: amount.minor,
    costCurrency: cost?.currency ?? null,
    costMinor: cost?.minor ?? null,
    ...(breach ?? { limitKind: 'bankDetails', limitMinor: 0n }),
    createdAt: context.now,
  };
  await context.tx.insertInto('approvals').values(asked).execute();
  const approval = await getApproval(context, id);
  context.changed({
    type: 'approval.requested',
    id: approval.id,
    ownerId: approval.companyId,
    after: asked,
  });

  const admins = await otherAdmins(context, approval);
  const approvers = admins.length > 0 ? admins : await usersWith(context, APPROVERS[kind][1], null);
  await notify(context, approvers, {
    ...noticeOf(approval, 'pending'),
    urgent: true,
    byMail: admins.length > 0,
  });
}

async function announceEnd(context: CommandContext, id: string): Promise<Requested> {
  const approval = await getApproval(context, id);
  context.changed({ type: `approval.${approval.status}`, id, ownerId: approval.companyId });
  return approval;
}

/** For an approver who names no version, and so may have seen a request that an edit has since raised or redirected. */
export async function requireNotRaised({ tx }: ReadContext, subjectId: string): Promise<void> {
  const [latest, ...earlier] = await selectApprovals(tx)
    .where('approvals.subjectId', '=', subjectId)
    .orderBy('approvals.seq', 'desc')
    .execute();
  if (!latest) return;
  for (const { status, minor, subject } of earlier) {
    if (status !== 'withdrawn') return;
    if (minor < latest.minor || subject !== latest.subject)
      throw approvalRefusals.requestChanged({ amount: describeMoney(latest), subject: latest.subject });
  }
}

/** An Admin other than the requester decides. Staff do so only for a company that has no such Admin. Gives the cost that the request shows. */
export async function requireMayDecide(
  context: ReadContext<User>,
  subjectId: string,
): Promise<Money | undefined> {
  const { id } = await memberRequests.requireSecondPerson(context, subjectId);
  const approval = await getApproval(context, id);
  if (context.actor.kind === 'staff' && (await otherAdmins(context, approval)).length > 0)
    throw approvalRefusals.companyAdminDecides();
  return costOf(approval);
}

/** `cost` is the one that the approver agrees to, in place of the request's. */
export async function decideApproval(
  context: CommandContext<User>,
  subjectId: string,
  decision: 'approved' | 'rejected',
  cost?: Money,
): Promise<void> {
  await requireMayDecide(context, subjectId);
  const { id } = await memberRequests.get(context, subjectId);
  await (decision === 'approved'
    ? memberRequests.approve(context, subjectId)
    : memberRequests.end(context, subjectId, 'rejected'));
  if (cost)
    await context.tx
      .updateTable('approvals')
      .set({ costCurrency: cost.currency, costMinor: cost.minor })
      .where('id', '=', id)
      .execute();
  const approval = await announceEnd(context, id);
  await notify(
    context,
    await usersById(context, [approval.requestedById], approval.companyId),
    noticeOf(approval, decision),
  );
}

/** Does nothing when no approval is pending. */
export async function withdrawApproval(context: CommandContext, subjectId: string): Promise<void> {
  const id = await memberRequests.end(context, subjectId, 'withdrawn');
  if (id) await announceEnd(context, id);
}
