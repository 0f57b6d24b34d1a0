import { sql } from 'kysely';
import { approvalsFeed, APPROVERS, type ApprovalKind } from '#shared/modules/money/approvals/contract';
import { amountOf, money, type Money } from '#shared/money/money';
import { may, type User } from '#gateway/platform/actor';
import { feedSource } from '#gateway/platform/feeds/source';
import { mayApprove, type Waiting } from '#gateway/platform/proposals/proposal';
import { costOf, memberRequests, selectApprovals } from './store.js';

const presentCost = (cost?: Money) => (cost ? { amount: amountOf(cost), currencyCode: cost.currency } : null);

export const approvalRows = feedSource({
  feed: approvalsFeed,
  scope: 'company',
  topics: ['approval'],
  query(tx, { kind, status }) {
    let query = selectApprovals(tx)
      .innerJoin('companies', 'companies.id', 'approvals.companyId')
      .select('companies.name as companyName');
    if (kind) query = query.where('approvals.kind', '=', kind);
    // Literals, so that a prepared statement still uses the index of what is pending.
    if (status)
      query = query.where(
        'proposals.status',
        'in',
        status.map((each) => sql.lit(each)),
      );
    return query;
  },
  present: (approval) => ({
    ...approval,
    cost: presentCost(costOf(approval)),
    currencyCode: approval.currency,
    amount: amountOf(approval),
    limitAmount: amountOf(money('AUD', approval.limitMinor)),
    creationTime: approval.createdAt.toISOString(),
  }),
});

export const clientApproversOf = (kind: ApprovalKind) => APPROVERS[kind].filter((_, index) => index !== 1);

export type MemberRequest = Waiting<{ readonly hasOtherAdmin: boolean }>;

/** A column for the query of a table whose records can wait for approval. `mayDecide` reads it. */
export function memberRequestOn(kind: ApprovalKind, table: string, alsoWhen = sql<boolean>`false`) {
  const record = sql.table(table);
  return sql<MemberRequest | null>`case when ${record}.status = 'pendingApproval' or ${alsoWhen} then (
    select request || jsonb_build_object('hasOtherAdmin', exists (
      select from memberships join users on users.id = memberships.user_id join roles on roles.id = memberships.role_id
      where memberships.company_id = ${record}.company_id and memberships.status = 'active' and users.id <> (request ->> 'byId')::uuid
        and users.active and roles.permissions && ${clientApproversOf(kind)}::text[]))
    from (select ${memberRequests.column(`${table}.id`)} as request) as pending
  ) end`.as('memberRequest');
}

export function mayDecideRequest(viewer: User, kind: ApprovalKind, request: MemberRequest | null): boolean {
  return (
    mayApprove(request, viewer) &&
    may(viewer, APPROVERS[kind]) &&
    (viewer.kind === 'client' || !request?.hasOtherAdmin)
  );
}

/** Whether the viewer may decide a record that is itself the request. */
export const mayDecide = (
  viewer: User,
  kind: ApprovalKind,
  record: { status: string; memberRequest: MemberRequest | null },
) => record.status === 'pendingApproval' && mayDecideRequest(viewer, kind, record.memberRequest);
