import { sql } from 'kysely';
import { accountHolders, provenAccounts } from '../../compliance/monitoring/index.js';
import { usesOf } from '../capital-accounts/index.js';
import { collectionPlacement } from './placement.js';

export const answers = [
  usesOf.answer(
    (accountId) => sql`
    select 'the collection account for ' || c.currency
    from collection_accounts as c, lateral (select ${collectionPlacement(sql`c.account_id`, sql`c.details`, sql`c.currency`)} as placed) as p
    where placed ->> 'accountId' = ${accountId} and placed ->> 'basis' <> 'default'
    union all
    select case count(*) when 1 then 'the named account ' || min(reference_no) else count(*) || ' named accounts' end
    from virtual_accounts where account_id = ${accountId} and status <> 'closed' having count(*) > 0`,
  ),
  accountHolders.answer(
    () => sql`
    select id, company_id, 'payer', account_name, country_code,
      jsonb_build_object('bankCode', bank_code, 'accountNumber', account_number, 'countryCode', country_code), bank_name
    from funding_accounts where status not in ('cancelled', 'rejected')
    union all
    select id, company_id, 'payer', account_name, null, jsonb_build_object('bankCode', bank_code, 'accountNumber', account_number), null
    from whitelisted_payers`,
  ),
  provenAccounts.answer(
    (companyId) => sql`
    select country_code, bank_code, account_number from funding_accounts
    where company_id = ${companyId} and status in ('verified', 'enabled', 'disabled')`,
  ),
];
