import { rowsQuestion } from '#gateway/platform/question';

interface Unmatched {
  readonly currency: string;
  /** Above zero for money in. */
  readonly minor: bigint;
}

export const unmatchedLines = rowsQuestion<Unmatched & { accountId: string }>(
  'what the banks report that the books have not met',
  ['accountId', 'currency', 'minor'],
);

export const unmatchedEntries = rowsQuestion<Unmatched & { causeId: string }>(
  'what the books hold that no bank has reported',
  ['causeId', 'currency', 'minor'],
);
