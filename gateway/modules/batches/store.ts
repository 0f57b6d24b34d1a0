import type { Money } from '#shared/money/money';
import type { ReadContext } from '#gateway/platform/commands/context';
import type { TableOf } from '#gateway/platform/db/tables';
import { recordStore } from '#gateway/platform/records/record-store';
import type { Batch } from './batch.js';
import type { BatchPayment } from './read-row.js';

export interface BatchItem extends Money {
  readonly batchId: string;
  readonly line: number;
  readonly holdId: string;
  readonly feeMinor: bigint;
  readonly details: Pick<BatchPayment, 'beneficiary' | 'purpose'> & { readonly isNewBeneficiary: boolean };
  readonly paymentId: string | null;
}

declare module '#gateway/platform/db/tables' {
  interface Tables {
    batches: TableOf<Batch, 'timeline' | 'totals'>;
    batchItems: TableOf<BatchItem, 'details'>;
  }
}

export const batches = recordStore<Batch>({ table: 'batches', topic: 'batch', jsonColumns: ['totals'] });

/** The reference of the latest batch of the same payments that was not rejected or withdrawn. */
export async function earlierBatchOf(
  { tx }: ReadContext,
  companyId: string,
  fingerprint: string,
): Promise<string | null> {
  const earlier = await tx
    .selectFrom('batches')
    .select('referenceNo')
    .where((where) => where.and({ companyId, fingerprint }))
    .where('status', 'not in', ['rejected', 'cancelled'])
    .orderBy('seq', 'desc')
    .executeTakeFirst();
  return earlier?.referenceNo ?? null;
}
