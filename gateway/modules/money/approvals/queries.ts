import { sql } from 'kysely';
import { approvalsFeed, APPROVERS, type ApprovalKind } from '#shared/modules/money/approvals/contract';
import { amountOf, money, type Money } from '#shared/money/money';
import { may, type User } from '#gateway/platform/actor';
import { feedSource } from '#gateway/platform/feeds/source';
import { costOf } from './store.js';

const presentCost = (cost?: Money) => (cost ? { amount: amountOf(cost), currencyCode: cost.currency } : null);

export const approvalRows = feedSource({
  feed: approvalsFeed,
  scope: 'company',
  topics: ['approval'],
  query(tx, { kind, status }) {
    let query = tx
      .selectFrom('approvals')
      .innerJoin('companies', 'companies.id', 'approvals.companyId')
      .selectAll('approvals')
      .select('companies.name as companyName');
    if (kind) query = query.where('kind', '=', kind);
    if (status) query = query.where('approvals.status', 'in', status);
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

/** A column for the query of a table whose records can wait for approval. `mayDecide` reads it. */
export function awaitsCompanyAdmin(kind: ApprovalKind, table: string) {
  const record = sql.table(table);
  return sql<boolean>`case when ${record}.status <> 'pendingApproval' then false else exists (
    select from memberships join users on users.id = memberships.user_id join roles on roles.id = memberships.role_id
    where memberships.company_id = ${record}.company_id and memberships.status = 'active' and users.id <> ${record}.created_by_id
      and users.active and roles.permissions && ${clientApproversOf(kind)}::text[]
  ) end`.as('awaitsCompanyAdmin');
}

export function mayDecide(
  viewer: User,
  kind: ApprovalKind,
  record: { status: string; createdById: string; awaitsCompanyAdmin: boolean },
): boolean {
  if (record.status !== 'pendingApproval' || record.createdById === viewer.id) return false;
  return may(viewer, APPROVERS[kind]) && (viewer.kind === 'client' || !record.awaitsCompanyAdmin);
}
