import { sql } from 'kysely';
import { workInProgress } from '../beneficiaries/index.js';
import { comingPayments } from '../payments/index.js';

const IS_COMING = sql`status in ('pendingApproval', 'preparing')`;

export const answers = [
  workInProgress.answer(
    () => sql`
    select 'batch', id, reference_no from batches
    where company_id = beneficiaries.company_id and ${IS_COMING} and not beneficiaries.awaits_approval and exists (
      select from batch_items where batch_id = batches.id and payment_id is null and currency = beneficiaries.currency
        and details -> 'beneficiary' ->> 'accountNumber' = beneficiaries.account_number)`,
  ),
  comingPayments.answer(
    (companyId) => sql`
    select 'batch', batches.id, reference_no, created_at, currency, minor, details -> 'purpose' ->> 'invoiceNumber',
      (details -> 'purpose' ->> 'paymentDate')::date, details -> 'beneficiary' ->> 'accountNumber'
    from batches join batch_items on batch_id = batches.id and payment_id is null
    where company_id = ${companyId} and ${IS_COMING}`,
  ),
];
