import { sql } from 'kysely';
import { accountHolders, provenAccounts } from '../../compliance/monitoring/index.js';

export const answers = [
  accountHolders.answer(
    () => sql`
    select id, company_id, 'payer', account_name, country_code,
      jsonb_build_object('bankCode', bank_code, 'accountNumber', account_number, 'countryCode', country_code)
    from funding_accounts where status not in ('cancelled', 'rejected')
    union all
    select id, company_id, 'payer', account_name, null, jsonb_build_object('bankCode', bank_code, 'accountNumber', account_number)
    from whitelisted_payers`,
  ),
  provenAccounts.answer(
    (companyId) => sql`
    select country_code, bank_code, account_number from funding_accounts
    where company_id = ${companyId} and status in ('verified', 'enabled', 'disabled')`,
  ),
];
