import { sql } from 'kysely';
import { freezingTickets } from '../../parties/clients/index.js';

export const answers = [
  freezingTickets.answer(
    (companyId) =>
      sql`select reference_no from alerts where company_id = ${companyId} and status = 'frozen' and froze_client`,
  ),
];
