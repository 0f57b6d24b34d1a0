import type { ApprovalAction, ApprovalKind, ApprovalStatus } from '#shared/modules/money/approvals/contract';
import { money, type Money } from '#shared/money/money';
import type { TableOf } from '#gateway/platform/db/tables';
import type { Breach } from '../limits/index.js';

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
  readonly status: ApprovalStatus;
  readonly requestedById: string;
  readonly requestedBy: string;
  readonly decidedBy: string | null;
  readonly createdAt: Date;
}

declare module '#gateway/platform/db/tables' {
  interface Tables {
    approvals: TableOf<Approval>;
  }
}

export const costOf = ({ costCurrency, costMinor }: Approval): Money | undefined =>
  costCurrency === null || costMinor === null ? undefined : money(costCurrency, costMinor);
