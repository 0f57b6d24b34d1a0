import { rowsQuestion } from '#gateway/platform/question';

export const walletsOf = rowsQuestion<{ id: string }, [companyId: string]>(
  'which wallets a client has had money in',
  ['id'],
);
