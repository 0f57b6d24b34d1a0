export const repeatedPayments = `
-- A column, because row-level security keeps an index on an expression from being used.
alter table payments add invoice_key text;
update payments set invoice_key = upper(invoice_number) where invoice_number is not null;
create index on payments (company_id, invoice_key) where invoice_key is not null;
create index on payments (company_id, created_at);
create index on payments (company_id) where status not in ('completed', 'failed', 'returned', 'rejected', 'cancelled');
create index on batches (company_id, fingerprint);

alter table batches add left_out_count integer not null default 0, add left_out jsonb not null default '[]';

-- A row that has yet to become a payment, and that gives a saved name another account, says so.
update batch_items
set details = details || jsonb_build_object('changedDetails', jsonb_build_object(
  'id', gen_random_uuid(), 'at', null, 'by', null, 'previousName', saved.name,
  'previousAccount', trim(concat_ws(' ', saved.bank_name, nullif(saved.bank_code, ''), '••••', right(saved.account_number, 3)))))
from batches join beneficiaries saved using (company_id)
where batches.id = batch_id and batches.status in ('pendingApproval', 'preparing') and payment_id is null
  and (details ->> 'isNewBeneficiary')::boolean
  and lower(saved.name) = lower(details -> 'beneficiary' ->> 'name')
  and saved.account_number <> details -> 'beneficiary' ->> 'accountNumber';
`;
