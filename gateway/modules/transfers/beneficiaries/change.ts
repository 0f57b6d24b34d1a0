import { sql } from 'kysely';
import type { ChangeStatus, ChangeStep } from '#shared/modules/transfers/beneficiaries/changes';
import type { ReadContext } from '#gateway/platform/commands/context';
import type { TableOf } from '#gateway/platform/db/tables';
import { lifecycle, type Tracked } from '#gateway/platform/records/lifecycle';
import { recordStore } from '#gateway/platform/records/record-store';
import type { Details, PayeeCheck } from './store.js';

/** A request to change where a beneficiary is paid. It is never edited: another replaces it. */
export interface BeneficiaryChange extends Tracked<ChangeStatus, ChangeStep>, PayeeCheck {
  readonly kind: 'edit' | 'lookAlike';
  readonly beneficiaryId: string;
  readonly before: Details;
  readonly after: Details;
  readonly resembles: Details | null;
  readonly createdById: string;
  readonly createdBy: string;
}

const JSON_COLUMNS = ['before', 'after', 'resembles'] as const;

declare module '#gateway/platform/db/tables' {
  interface Tables {
    beneficiaryChanges: TableOf<BeneficiaryChange, 'timeline' | (typeof JSON_COLUMNS)[number]>;
  }
}

const from = ['pendingApproval'] as const;

export const { can, advance } = lifecycle<BeneficiaryChange>({
  created: { from },
  approved: { from, to: 'approved' },
  rejected: { from, to: 'rejected' },
  withdrawn: { from, to: 'withdrawn' },
  replaced: { from, to: 'withdrawn' },
});

export const changes = recordStore<BeneficiaryChange>({
  table: 'beneficiaryChanges',
  topic: 'beneficiaryChange',
  jsonColumns: JSON_COLUMNS,
});

/** The id of the change that waits, by beneficiary. */
export async function waitingChangesOf({ tx }: ReadContext, beneficiaryIds: readonly string[]) {
  const waiting = await tx
    .selectFrom('beneficiaryChanges')
    .select(['beneficiaryId', 'id'])
    .where(sql<boolean>`beneficiary_id = any(${beneficiaryIds}::uuid[]) and status = 'pendingApproval'`)
    .execute();
  return new Map(waiting.map(({ beneficiaryId, id }) => [beneficiaryId, id]));
}
