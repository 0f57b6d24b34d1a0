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
import { clientApproversOf } from './queries.js';
import type { Approval } from './store.js';

const REQUESTED: Text = [
  '{{name}} needs your approval for {{reference}} ({{amount}})',
  '{{name}} 请您审批 {{reference}}（{{amount}}）',
];
const DECIDED: Record<'approved' | 'rejected', Text> = {
  approved: ['{{reference}} ({{amount}}) was approved', '{{reference}}（{{amount}}）已获批准'],
  rejected: ['{{reference}} ({{amount}}) was not approved', '{{reference}}（{{amount}}）未获批准'],
};

const DETAILS_REQUESTED: Text = [
  '{{name}} needs your approval for new bank details for {{subject}} ({{reference}})',
  '{{name}} 请您审批 {{subject}} 的新银行信息（{{reference}}）',
];
const DETAILS_DECIDED: typeof DECIDED = {
  approved: ['The new bank details for {{subject}} were approved', '{{subject}} 的新银行信息已获批准'],
  rejected: ['The new bank details for {{subject}} were not approved', '{{subject}} 的新银行信息未获批准'],
};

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

async function otherAdmins(context: ReadContext, { kind, companyId, requestedById }: Approval) {
  return (await adminsOf(context, kind, companyId)).filter((admin) => admin.id !== requestedById);
}

function noticeOf(approval: Approval, text: Text, ofDetails: Text) {
  const { kind, subjectId: id, requestedBy: name, referenceNo: reference, subject } = approval;
  const values = { name, reference, subject, amount: describeMoney(approval) };
  return kind === 'beneficiary'
    ? { text: ofDetails, values, link: { kind: 'beneficiaryChange' as const, id } }
    : { text, values, link: { kind, id } };
}

interface Request {
  readonly kind: ApprovalKind;
  readonly record: Tracked;
  readonly subject: string;
  readonly amount: Money;
  /** With none, it waits because it changes bank details. */
  readonly breach?: Breach;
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
    ...(breach ?? { limitKind: 'bankDetails', limitMinor: 0n }),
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
    ...noticeOf(approval, REQUESTED, DETAILS_REQUESTED),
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
    noticeOf(approval, DECIDED[decision], DETAILS_DECIDED[decision]),
  );
}

/** Does nothing when no approval is pending. */
export async function withdrawApproval(context: CommandContext, subjectId: string): Promise<void> {
  await close(context, subjectId, 'withdrawn');
}
