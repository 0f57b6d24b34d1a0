import type { Money } from '#shared/money/money';
import type { EarlierPayment } from '#shared/modules/transfers/payments/contract';
import type { ReadContext } from '#gateway/platform/commands/context';
import type { TableOf } from '#gateway/platform/db/tables';
import { recordStore } from '#gateway/platform/records/record-store';
import type { DetailsChange, PayeeCheck } from '../beneficiaries/index.js';
import type { Batch } from './batch.js';
import type { BatchPayment } from './read-row.js';

/** What was known of a row when it was sent. Items stored by 0.1.0 have only the first. */
interface Findings extends Partial<PayeeCheck> {
  readonly isNewBeneficiary: boolean;
  readonly changedDetails?: DetailsChange | null;
  readonly duplicateOf?: EarlierPayment | null;
  readonly repeatsLine?: number | null;
}

export interface BatchItem extends Money {
  readonly batchId: string;
  readonly line: number;
  readonly holdId: string;
  readonly feeMinor: bigint;
  readonly details: Pick<BatchPayment, 'beneficiary' | 'purpose'> & Findings;
  readonly paymentId: string | null;
}

declare module '#gateway/platform/db/tables' {
  interface Tables {
    batches: TableOf<Batch, 'timeline' | 'totals' | 'leftOut'>;
    batchItems: TableOf<BatchItem, 'details'>;
  }
}

export const batches = recordStore<Batch>({
  table: 'batches',
  topic: 'batch',
  jsonColumns: ['totals', 'leftOut'],
});

/** The batches of the same payments that were not rejected or withdrawn, latest first. */
export function earlierBatchesOf({ tx }: ReadContext, companyId: string, fingerprint: string) {
  return tx
    .selectFrom('batches')
    .select(['id', 'referenceNo'])
    .where((where) => where.and({ companyId, fingerprint }))
    .where('status', 'not in', ['rejected', 'cancelled'])
    .orderBy('seq', 'desc')
    .limit(3)
    .execute();
}
