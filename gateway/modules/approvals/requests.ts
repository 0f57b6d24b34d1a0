import { randomUUID } from 'node:crypto';
import { approvalRefusals, APPROVERS, type ApprovalKind } from '#shared/approvals/contract';
import { describeMoney, type Money } from '#shared/money/money';
import type { Text } from '#shared/text/language';
import type { User } from '#gateway/platform/actor';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import type { Tracked } from '#gateway/platform/records/lifecycle';
import { usersById, usersWith } from '../identity/index.js';
import type { Breach } from '../limits/index.js';
import { notify } from '../notifications/index.js';
import type { Approval } from './store.js';

const REQUESTED: Text = [
  '{{name}} needs your approval for {{reference}} ({{amount}})',
  '{{name}} 请您审批 {{reference}}（{{amount}}）',
];
const DECIDED: Record<'approved' | 'rejected', Text> = {
  approved: ['{{reference}} ({{amount}}) was approved', '{{reference}}（{{amount}}）已获批准'],
  rejected: ['{{reference}} ({{amount}}) was not approved', '{{reference}}（{{amount}}）未获批准'],
};

async function otherAdmins(context: ReadContext, { kind, companyId, requestedById }: Approval) {
  return (await usersWith(context, APPROVERS[kind][0], companyId)).filter(
    (admin) => admin.id !== requestedById,
  );
}

function noticeOf(approval: Approval, text: Text) {
  const values = {
    name: approval.requestedBy,
    reference: approval.referenceNo,
    amount: describeMoney(approval),
  };
  return { text, values, link: { kind: approval.kind, id: approval.subjectId } };
}

interface Request {
  readonly kind: ApprovalKind;
  readonly record: Tracked;
  readonly subject: string;
  readonly amount: Money;
  readonly breach: Breach;
}

export async function requestApproval(
  context: CommandContext<User>,
  { kind, record, subject, amount, breach }: Request,
): Promise<void> {
  const approval: Approval = {
    id: randomUUID(),
    companyId: record.companyId,
    kind,
    subjectId: record.id,
    referenceNo: record.referenceNo,
    subject,
    currency: amount.currency,
    minor: amount.minor,
    ...breach,
    status: 'pending',
    requestedById: context.actor.id,
    requestedBy: context.actor.name,
    decidedBy: null,
    createdAt: context.now,
  };
  await context.tx.insertInto('approvals').values(approval).execute();
  context.changed({
    type: 'approval.requested',
    id: approval.id,
    ownerId: approval.companyId,
    after: approval,
  });

  const admins = await otherAdmins(context, approval);
  const approvers = admins.length > 0 ? admins : await usersWith(context, APPROVERS[kind][1], null);
  await notify(context, approvers, {
    ...noticeOf(approval, REQUESTED),
    urgent: true,
    byMail: admins.length > 0,
  });
}

async function close(
  context: CommandContext,
  subjectId: string,
  status: Approval['status'],
): Promise<Approval | undefined> {
  const approval = await context.tx
    .updateTable('approvals')
    .set({ status, decidedBy: context.actor.name })
    .where('subjectId', '=', subjectId)
    .where('status', '=', 'pending')
    .returningAll()
    .executeTakeFirst();
  if (approval) context.changed({ type: `approval.${status}`, id: approval.id, ownerId: approval.companyId });
  return approval;
}

/** An Admin other than the requester decides. Staff do so only for a company that has no such Admin. */
export async function decideApproval(
  context: CommandContext<User>,
  subjectId: string,
  decision: 'approved' | 'rejected',
): Promise<void> {
  const approval = await close(context, subjectId, decision);
  if (!approval) throw new Error(`No approval is pending for ${subjectId}`);
  if (approval.requestedById === context.actor.id) throw approvalRefusals.cannotApproveOwn();
  if (context.actor.kind === 'staff' && (await otherAdmins(context, approval)).length > 0)
    throw approvalRefusals.companyAdminDecides();
  await notify(
    context,
    await usersById(context, [approval.requestedById], approval.companyId),
    noticeOf(approval, DECIDED[decision]),
  );
}

/** Does nothing when no approval is pending. */
export async function withdrawApproval(context: CommandContext, subjectId: string): Promise<void> {
  await close(context, subjectId, 'withdrawn');
}
