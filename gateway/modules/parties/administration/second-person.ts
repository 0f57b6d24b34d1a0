// Every two-person rule rests on this one: nobody can make, raise or take over a second person alone.
import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { sql } from 'kysely';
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
import type { TableOf } from '#gateway/platform/db/tables';
import { feedSource } from '#gateway/platform/feeds/source';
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

interface StaffChange {
  readonly id: string;
  readonly request: Request;
  readonly effect: Effect;
  readonly status: StaffChangeStatus;
  readonly proposedById: string;
  readonly proposedBy: string;
  readonly decidedBy: string | null;
  readonly decidedAt: Date | null;
  readonly note: string | null;
  readonly createdAt: Date;
}

declare module '#gateway/platform/db/tables' {
  interface Tables {
    staffChanges: TableOf<StaffChange, 'request' | 'effect'>;
  }
}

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

const isBystander = (
  userId: string,
  { proposedById, effect }: Pick<StaffChange, 'proposedById' | 'effect'>,
) => userId !== proposedById && !effect.subjectIds.includes(userId);

async function tellApprovers(context: Context, change: StaffChange): Promise<void> {
  const approvers = new Map<string, Awaited<ReturnType<typeof usersWith>>[number]>();
  for (const permission of STAFF_CHANGE_APPROVERS)
    for (const user of await usersWith(context, permission, null))
      if (isBystander(user.id, change)) approvers.set(user.id, user);
  await notify(context, [...approvers.values()], {
    text: '{{by}} needs a second person: {{summary}}',
    values: { by: change.proposedBy, summary: change.effect.summary },
    link: { kind: 'staffChange', id: change.id },
    byMail: true,
  });
}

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

  const waiting = await tx.selectFrom('staffChanges').selectAll().where('status', '=', 'pending').execute();
  const twin = waiting.find(
    (each) => each.proposedById === actor.id && isDeepStrictEqual(each.effect, effect),
  );
  if (twin) return { id: twin.id, newcomer, pendingChangeId: twin.id };

  const change: StaffChange = {
    id,
    request,
    effect,
    status: 'pending',
    proposedById: actor.id,
    proposedBy: actor.name,
    decidedBy: null,
    decidedAt: null,
    note: null,
    createdAt: context.now,
  };
  await tx
    .insertInto('staffChanges')
    .values({ ...change, request: JSON.stringify(request), effect: JSON.stringify(effect) })
    .execute();
  context.changed({ type: 'staffChange.proposed', id, staffOnly: true, after: change });
  await tellApprovers(context, change);
  return { id, newcomer, pendingChangeId: id };
}

async function lockPending(context: Context, id: string): Promise<StaffChange> {
  await lockRoles(context);
  const change = await context.tx
    .selectFrom('staffChanges')
    .selectAll()
    .where('id', '=', id)
    .executeTakeFirst();
  if (!change) throw refusals.notFound();
  if (change.status !== 'pending') throw refuse.staffChangeDecided();
  return change;
}

async function close(context: Context, change: StaffChange, status: StaffChangeStatus, note: string | null) {
  const { id, effect, proposedById } = change;
  const decision = { status, note, decidedBy: context.actor.name, decidedAt: context.now };
  await context.tx.updateTable('staffChanges').set(decision).where('id', '=', id).execute();
  context.changed({ type: `staffChange.${status}`, id, staffOnly: true, after: { ...decision, effect } });
  await notify(context, await usersById(context, [proposedById]), {
    text: '{{by}} has {{status}} your change: {{summary}}',
    values: { by: context.actor.name, status, summary: effect.summary },
    link: { kind: 'staffChange', id },
  });
  return change;
}

/** The authority is still that of whoever asked, so the checks are made again as them. The approver is the witness. */
export async function approveChange(context: Context, id: string): Promise<StaffChange> {
  const change = await lockPending(context, id);
  if (!isBystander(context.actor.id, change)) throw refuse.ownStaffChange();
  const maker = await actorOf(context, await getAccount(context, change.proposedById));
  if (!maker || !may(maker, MAKERS[change.request.kind])) throw refuse.staffChangeOutdated();

  const plan = await planOf({ ...context, actor: maker }, change.request);
  if (!isDeepStrictEqual(plan.effect, change.effect)) throw refuse.staffChangeOutdated();
  await plan.apply(id);
  return close(context, change, 'approved', null);
}

export async function rejectChange(context: Context, id: string, reason?: string): Promise<StaffChange> {
  const change = await lockPending(context, id);
  const isOwn = change.proposedById === context.actor.id;
  if (!isOwn && !may(context.actor, STAFF_CHANGE_APPROVERS)) throw refusals.noPermission();
  return close(context, change, isOwn ? 'withdrawn' : 'rejected', reason || null);
}

export const staffChangeRows = feedSource({
  feed: staffChangesFeed,
  scope: 'tenant',
  topics: ['staffChange'],
  query: (tx, { status, search }) =>
    tx
      .selectFrom('staffChanges')
      .selectAll()
      .$if(status !== undefined, (query) => query.where('status', 'in', status ?? []))
      .$if(Boolean(search), (query) =>
        query.where(contains([sql`effect ->> 'summary'`, 'proposedBy'], search ?? '')),
      ),
  present(change, viewer) {
    const [isPending, isOwn] = [change.status === 'pending', change.proposedById === viewer.id];
    const decides = isPending && may(viewer, STAFF_CHANGE_APPROVERS);
    return {
      ...change,
      ...change.effect,
      creationTime: change.createdAt.toISOString(),
      allowedActions: whichOf({
        approve: decides && isBystander(viewer.id, change),
        reject: decides && !isOwn,
        withdraw: isPending && isOwn,
      }),
    };
  },
});
