import type { NotNull } from 'kysely';
import {
  approvalRefusals,
  type ApprovalAction,
  type ApprovalKind,
  type ApprovalStatus,
} from '#shared/modules/money/approvals/contract';
import { money, type Money } from '#shared/money/money';
import type { Sql, TableOf } from '#gateway/platform/db/tables';
import { proposalStore } from '#gateway/platform/proposals/store';
import type { Breach } from '../limits/index.js';

/** What a member asks of its Admins. Who asked, and the decision, are in the proposal that has its id. */
export interface Approval {
  readonly id: string;
  readonly companyId: string;
  readonly kind: ApprovalKind;
  readonly action: ApprovalAction;
  readonly subjectId: string;
  readonly referenceNo: string;
  readonly subject: string;
  readonly currency: string;
  readonly minor: bigint;
  readonly costCurrency: string | null;
  readonly costMinor: bigint | null;
  readonly limitKind: Breach['limitKind'] | 'bankDetails';
  readonly limitMinor: bigint;
  readonly createdAt: Date;
}

declare module '#gateway/platform/db/tables' {
  interface Tables {
    approvals: TableOf<Approval>;
  }
}

export const memberRequests = proposalStore(['memberRequest'], {
  refusals: { made: approvalRefusals.cannotApproveOwn },
});

export const selectApprovals = (tx: Sql) =>
  tx
    .selectFrom('approvals')
    .innerJoin('proposals', 'proposals.id', 'approvals.id')
    .selectAll('approvals')
    .select(['proposals.status', 'makerId as requestedById', 'maker as requestedBy', 'decidedBy'])
    .$narrowType<{ status: ApprovalStatus; requestedById: NotNull }>();

export const costOf = ({ costCurrency, costMinor }: Approval): Money | undefined =>
  costCurrency === null || costMinor === null ? undefined : money(costCurrency, costMinor);
