import { rowsQuestion } from '#gateway/platform/question';

/** Those that are waiting, or have yet to clear. */
export const openDebitsFrom = rowsQuestion<{ id: string }, [fundingAccountId: string]>(
  'which debits from an account are open',
  ['id'],
);
