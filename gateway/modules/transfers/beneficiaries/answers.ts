import { sql } from 'kysely';
import { accountHolders } from '../../compliance/monitoring/index.js';

export const answers = [
  accountHolders.answer(
    () => sql`
    select id, company_id, 'beneficiary', name, country_code, jsonb_build_object(
      'bankCode', bank_code, 'accountNumber', account_number, 'countryCode', country_code, 'branchCode', branch_code), bank_name
    from beneficiaries where removed_at is null`,
  ),
];
