import { rowsQuestion } from '#gateway/platform/question';

export const paymentsUnderWayFor = rowsQuestion<{ id: string }, [customerId: string]>(
  "which payments are being made in a customer's name",
  ['id'],
);
