// Each answer is a subquery about the row of `beneficiaries` that is in scope.
import { rowsQuestion } from '#gateway/platform/question';

export interface InProgress {
  readonly kind: 'payment' | 'batch';
  readonly id: string;
  readonly referenceNo: string;
}

/** Its unfinished payments, and the batches that have yet to make one. */
export const workInProgress = rowsQuestion<InProgress>('what is being paid to a beneficiary', [
  'kind',
  'id',
  'referenceNo',
]);

interface Made {
  readonly id: string;
  /** The change of details that it was the first to use. */
  readonly changeId: string | null;
  /** False for one that came to nothing, or still waits for approval. */
  readonly counts: boolean;
}

export const paymentsMade = rowsQuestion<Made>('what has been paid to a beneficiary', [
  'id',
  'changeId',
  'counts',
]);
