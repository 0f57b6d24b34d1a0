import { type Expression } from 'kysely';
import { rowsQuestion } from '#gateway/platform/question';

/** The user's second factors that need no mail. */
export const strongFactors = rowsQuestion<{ factor: string }, [userId: Expression<unknown>]>(
  'which strong factors a user has',
  ['factor'],
);
