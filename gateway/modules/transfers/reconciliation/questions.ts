import { rowsQuestion } from '#gateway/platform/question';

export const filedPayments = rowsQuestion<Record<'bankReference' | 'referenceNo', string>>(
  'which file took each payment to its bank',
  ['bankReference', 'referenceNo'],
);
