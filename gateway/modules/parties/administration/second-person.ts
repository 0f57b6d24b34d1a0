// Every two-person rule rests on this one: nobody can make, raise or take over a second person alone.
import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { ROLE_EDITORS } from '#shared/modules/parties/administration/roles';
import {
  STAFF_CHANGE_APPROVERS,
  staffChangeRefusals as refuse,
  staffChangesFeed,
  type StaffChangeStatus,
} from '#shared/modules/parties/administration/staff-changes';
import {
  STAFF_CREATORS,
  STAFF_KEEPERS,
  createClientUser,
  type bindEmployee,
  type createEmployee,
} from '#shared/modules/parties/administration/users';
import type { BodyOf } from '#shared/contract/endpoint';
import { refusals } from '#shared/contract/refusal';
import { MEMBER_KEEPERS } from '#shared/modules/parties/members/contract';
import { may, type User } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import { contains } from '#gateway/platform/db/search';
import { feedSource } from '#gateway/platform/feeds/source';
import { barring, mayApprove, objectionTo, type Proposal } from '#gateway/platform/proposals/proposal';
import { proposalStore } from '#gateway/platform/proposals/store';
import { whichOf } from '#gateway/platform/records/lifecycle';
import { hasHadClient } from '../clients/index.js';
import { actorOf, getAccount, lockRoles, usersById, usersWith } from '../identity/index.js';
import type { MemberChange } from '../members/index.js';
import { notify } from '../notifications/index.js';
import { planClientUser, planMember } from './client-access.js';
import type { Effect, Newcomer, Plan } from './plan.js';
import { planPermissions } from './roles.js';
import { planAccess, planEmployee, planReset, type AccessChange, type Reset } from './users.js';
import { planBinding } from './visitors.js';

export type Request =
  | ({ readonly kind: 'employee' } & BodyOf<typeof createEmployee>)
  | ({ readonly kind: 'binding' } & BodyOf<typeof bindEmployee>)
  | ({ readonly kind: 'clientUser' } & BodyOf<typeof createClientUser>)
  | ({ readonly kind: 'member' } & MemberChange)
  | ({ readonly kind: 'access' } & AccessChange)
  | ({ readonly kind: 'reset' } & Reset)
  | { readonly kind: 'permissions'; readonly roleId: string; readonly permissions: string[] };

type StaffChange = Proposal<{ readonly request: Request; readonly effect: Effect }>;

/** A change has no record but its proposal, so it is its own subject. */
const staffChanges = proposalStore<StaffChange['change']>(['staffChange'], {
  refusals: { made: refuse.ownStaffChange },
});

type Context = CommandContext<User>;

const MAKERS = {
  employee: STAFF_CREATORS,
  binding: STAFF_CREATORS,
  clientUser: createClientUser.access,
  member: MEMBER_KEEPERS,
  access: STAFF_KEEPERS,
  reset: STAFF_KEEPERS,
  permissions: ROLE_EDITORS,
};

function planOf(context: Context, request: Request): Promise<Plan> {
  switch (request.kind) {
    case 'employee':
      return planEmployee(context, request);
    case 'binding':
      return planBinding(context, request);
    case 'clientUser':
      return planClientUser(context, request);
    case 'member':
      return planMember(context, request);
    case 'access':
      return planAccess(context, request);
    case 'reset':
      return planReset(context, request);
    case 'permissions':
      return planPermissions(context, request.roleId, request.permissions);
  }
}

async function tellApprovers(context: Context, { id, maker, summary, barred }: StaffChange): Promise<void> {
  const approvers = new Map<string, Awaited<ReturnType<typeof usersWith>>[number]>();
  for (const permission of STAFF_CHANGE_APPROVERS)
    for (const user of await usersWith(context, permission, null))
      if (!barred[user.id]) approvers.set(user.id, user);
  await notify(context, [...approvers.values()], {
    text: '{{by}} needs a second person: {{summary}}',
    values: { by: maker, summary },
    link: { kind: 'staffChange', id },
    byMail: true,
  });
}

const getChange = ({ tx }: Context, id: string): Promise<StaffChange> =>
  staffChanges
    .select(tx)
    .where('id', '=', id)
    .executeTakeFirstOrThrow(() => refusals.notFound());

export interface Outcome {
  /** The id that a newcomer's account has, or will have. */
  readonly id: string;
  readonly newcomer?: Newcomer;
  readonly pendingChangeId: string | null;
}

/** Makes the change, unless it gives someone more and the tenant has had a client. Then it waits. */
export async function requestChange(context: Context, request: Request): Promise<Outcome> {
  const { tx, actor } = context;
  await lockRoles(context);
  const plan = await planOf(context, request);
  const { effect, newcomer } = plan;
  const id = randomUUID();
  if (!effect || !(await hasHadClient(context))) {
    await plan.apply(id);
    return { id, newcomer, pendingChangeId: null };
  }

  const own = staffChanges.select(tx).where((where) => where.and({ status: 'pending', makerId: actor.id }));
  const twin = (await own.execute()).find(({ change }) => isDeepStrictEqual(change.effect, effect));
  if (twin) return { id: twin.id, newcomer, pendingChangeId: twin.id };

  await staffChanges.propose(context, {
    id,
    subjectId: id,
    companyId: 'companyId' in request ? request.companyId : null,
    change: { request, effect },
    summary: effect.summary,
    figures: { 'Permissions gained': effect.gains.length, Lost: effect.losses.length },
    barred: barring(effect.subjectIds, 'concerned'),
  });
  context.changed({ type: 'staffChange.proposed', id, staffOnly: true, after: { request, effect } });
  await tellApprovers(context, await getChange(context, id));
  return { id, newcomer, pendingChangeId: id };
}

async function lockPending(context: Context, id: string): Promise<StaffChange> {
  await lockRoles(context);
  const change = await getChange(context, id);
  if (change.status !== 'pending') throw refuse.staffChangeDecided();
  return change;
}

async function announceDecision(context: Context, id: string): Promise<StaffChange> {
  const decided = await getChange(context, id);
  const { status, note, summary, makerId, change } = decided;
  context.changed({
    type: `staffChange.${status}`,
    id,
    staffOnly: true,
    after: { note, effect: change.effect },
  });
  await notify(context, await usersById(context, makerId ? [makerId] : []), {
    text: '{{by}} has {{status}} your change: {{summary}}',
    values: { by: context.actor.name, status, summary },
    link: { kind: 'staffChange', id },
  });
  return decided;
}

/** The authority is still that of whoever asked, so the checks are made again as them. The approver is the witness. */
export async function approveChange(context: Context, id: string): Promise<StaffChange> {
  await lockPending(context, id);
  const { byId, request, effect } = await staffChanges.approve(context, id);
  const maker = byId && (await actorOf(context, await getAccount(context, byId)));
  if (!maker || !may(maker, MAKERS[request.kind])) throw refuse.staffChangeOutdated();

  const plan = await planOf({ ...context, actor: maker }, request);
  if (!isDeepStrictEqual(plan.effect, effect)) throw refuse.staffChangeOutdated();
  await plan.apply(id);
  return announceDecision(context, id);
}

export async function rejectChange(context: Context, id: string, reason?: string): Promise<StaffChange> {
  const isOwn = objectionTo(await lockPending(context, id), context.actor) === 'made';
  if (!isOwn && !may(context.actor, STAFF_CHANGE_APPROVERS)) throw refusals.noPermission();
  await staffChanges.end(context, id, 'rejected', reason);
  return announceDecision(context, id);
}

export const staffChangeRows = feedSource({
  feed: staffChangesFeed,
  scope: 'tenant',
  topics: ['staffChange'],
  query: (tx, { status, search }) =>
    staffChanges
      .select(tx)
      .$narrowType<{ status: StaffChangeStatus }>()
      .$if(status !== undefined, (query) => query.where('status', 'in', status ?? []))
      .$if(Boolean(search), (query) => query.where(contains(['summary', 'maker'], search ?? ''))),
  present(proposal, viewer) {
    const [isPending, isOwn] = [proposal.status === 'pending', objectionTo(proposal, viewer) === 'made'];
    const decides = isPending && may(viewer, STAFF_CHANGE_APPROVERS);
    return {
      ...proposal,
      ...proposal.change.effect,
      proposedBy: proposal.maker,
      creationTime: proposal.createdAt.toISOString(),
      allowedActions: whichOf({
        approve: decides && mayApprove(proposal, viewer),
        reject: decides && !isOwn,
        withdraw: isPending && isOwn,
      }),
    };
  },
});
