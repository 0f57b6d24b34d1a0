import { rowsQuestion } from '#gateway/platform/question';

/** The tickets that froze a client, and keep it frozen until they are released. */
export const freezingTickets = rowsQuestion<{ referenceNo: string }, [companyId: string]>(
  'which tickets keep a client frozen',
  ['referenceNo'],
);

interface Employee {
  readonly id: string;
  readonly name: string;
  readonly email: string;
  readonly roleName: string | null;
  readonly active: boolean;
}

/** Those who have or could have a client's account to manage. One with no role is not at work. */
export const employees = rowsQuestion<Employee>('who works here', [
  'id',
  'name',
  'email',
  'roleName',
  'active',
]);
