import { sql } from 'kysely';
import type { Audience } from '#shared/access/permissions';
import { sees, sightOf, type Sight } from '#shared/access/sight';
import type { CompanyStatus } from '#shared/modules/parties/clients/contract';
import type { ParsedFilterOf } from '#shared/contract/feed';
import * as contract from '#shared/modules/compliance/onboarding/contract';
import { may, type User } from '#gateway/platform/actor';
import type { ReadContext } from '#gateway/platform/commands/context';
import { contains } from '#gateway/platform/db/search';
import type { Sql } from '#gateway/platform/db/tables';
import { feedSource } from '#gateway/platform/feeds/source';
import { mayApprove, type Waiting } from '#gateway/platform/proposals/proposal';
import { timelineFor, whichOf } from '#gateway/platform/records/lifecycle';
import { declaredProfileOf } from './answers.js';
import {
  ENDED,
  holdersOf,
  isOpen,
  mayEdit,
  staffActionsOf,
  sightOfStep,
  versionFor,
  type Application,
} from './application.js';
import { maySet } from './commands/review.js';
import { submittedApplications } from './proposals.js';

function inQueue(queue: contract.Queue, staffId: string | null, sight: Sight) {
  const isOpenNow = sql`stage <> all(${ENDED})`;
  const hasActed = sql`applications.timeline @> ${JSON.stringify([{ byId: staffId, byKind: 'staff' }])}::jsonb`;
  const isTheirs = sql`(assignee_id is not distinct from ${staffId}::uuid and assignee_id is not null and stage <> 'revision')`;
  const conditions = {
    needYourWork: sql`${isOpenNow} and ${isTheirs}`,
    needYourWatch: sql`${isOpenNow} and ${hasActed} and not ${isTheirs}`,
    forReview: sql`stage = 'complianceReview'`,
    watchlist: sql`${isOpenNow} and screening = 'held' and ${sight === 'compliance'}`,
    awaitingFurtherInfo: sql`stage = 'salesRework'`,
    revisionRequired: sql`stage = 'revision'`,
    needExtraApprove: sql`stage = 'extraApproval'`,
    withSales: sql`stage in ('salesReview', 'salesRework')`,
    inProgress: isOpenNow,
    archive: sql`not ${isOpenNow}`,
  };
  return sql<boolean>`(${conditions[queue]})`;
}

function joined(tx: Sql) {
  return tx
    .selectFrom('applications')
    .leftJoin('users as applicant', 'applicant.id', 'applications.userId')
    .leftJoin('users as assignee', 'assignee.id', 'applications.assigneeId')
    .leftJoin('companies', 'companies.id', 'applications.companyId')
    .selectAll('applications')
    .select([
      'applicant.name as applicantName',
      'assignee.name as assigneeName',
      'companies.status as companyStatus',
      submittedApplications.column('applications.id').as('proposal'),
    ]);
}

function query(
  tx: Sql,
  { queue, staffId, schemaType, search }: ParsedFilterOf<typeof contract.applicationsFeed>,
  _: Audience,
  sight: Sight,
) {
  let query = joined(tx);
  if (queue) query = query.where(inQueue(queue, staffId ?? null, sight));
  if (schemaType) query = query.where('schemaType', '=', schemaType);
  return search
    ? query.where(contains(['applications.name', 'applications.referenceNo', 'applicant.name'], search))
    : query;
}

interface Joined extends Application {
  readonly seq: bigint;
  readonly applicantName: string | null;
  readonly assigneeName: string | null;
  readonly companyStatus: CompanyStatus | null;
  readonly proposal: Waiting | null;
}

function actionsOf(application: Joined, viewer: User) {
  const edits = mayEdit(viewer, application);
  if (viewer.kind === 'client') return whichOf({ edit: edits, submit: edits, cancel: edits });
  const approves = mayApprove(application.proposal, viewer);
  return [
    ...staffActionsOf(application, viewer).filter((action) => action !== 'approve' || approves),
    ...whichOf({
      edit: edits,
      assign: may(viewer, holdersOf(application)),
      setLimits: maySet(viewer, application, 'limits'),
      setCompliance: maySet(viewer, application, 'compliance'),
      note: isOpen(application) && may(viewer, contract.addApplicationNote.access),
      activate:
        !!application.companyStatus?.startsWith('pending') &&
        may(viewer, contract.activateApplication.access),
    }),
  ];
}

function present(application: Joined, viewer: User) {
  const timeline = timelineFor(viewer, application.timeline, contract.INTERNAL_STEPS, sightOfStep);
  return {
    status: contract.STATUS_OF[application.stage],
    ...application,
    ...(!sees(viewer, 'compliance') && {
      screening: 'notShown' as const,
      alertId: null,
      companyStatus:
        application.companyStatus === 'frozen' ? ('inactive' as const) : application.companyStatus,
    }),
    isActive: application.companyStatus !== null && !application.companyStatus.startsWith('pending'),
    declared: declaredProfileOf(application),
    creationTime: application.createdAt.toISOString(),
    updatedAt: timeline.at(-1)?.at ?? application.createdAt.toISOString(),
    version: versionFor(viewer, application),
    timeline,
    allowedActions: actionsOf(application, viewer),
  };
}

const forStaff = {
  scope: 'tenant',
  topics: ['application'],
  sorts: { staff: { name: 'name' } },
  present,
} as const;

export const applicationRows = feedSource({ ...forStaff, feed: contract.applicationsFeed, query });
export const personalRows = feedSource({
  ...forStaff,
  feed: contract.personalApplicationsFeed,
  query: (tx, filter, ...reader) => query(tx, { ...filter, schemaType: 'individual' }, ...reader),
});
// The queues would tell an applicant who has the application, so this ignores them.
export const myRows = feedSource({
  feed: contract.myApplicationsFeed,
  scope: 'user',
  topics: ['application'],
  query: joined,
  present,
});

/** For a caller who is known to be allowed to read it. */
export async function rowOf({ tx, actor }: ReadContext<User>, { id }: { id: string }) {
  return present(await joined(tx).where('applications.id', '=', id).executeTakeFirstOrThrow(), actor);
}

export async function latestOf({ tx, actor }: ReadContext<User>) {
  const latest = await joined(tx)
    .where('applications.userId', '=', actor.id)
    .orderBy('applications.seq', 'desc')
    .executeTakeFirst();
  return latest ? contract.applicationReply.client.parse(present(latest, actor)) : null;
}

export function countsOf({ tx, actor }: ReadContext<User>): Promise<Record<contract.Queue, number>> {
  const counts = contract.QUEUES.map((queue) =>
    sql<number>`(count(*) filter (where ${inQueue(queue, actor.id, sightOf(actor))}))::int`.as(queue),
  );
  return tx.selectFrom('applications').select(counts).executeTakeFirstOrThrow();
}
