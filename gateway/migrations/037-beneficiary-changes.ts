export const beneficiaryChanges = `
alter table beneficiaries
  add version integer not null default 1,
  add awaits_approval boolean not null default false,
  add former_names text[] not null default '{}',
  add last_change jsonb;

-- A request is never edited, so its id names exactly what the Admin saw.
create table beneficiary_changes (
  id uuid primary key,
  company_id uuid not null references companies,
  reference_no text not null unique,
  status text not null,
  kind text not null,
  beneficiary_id uuid not null references beneficiaries,
  before jsonb not null,
  after jsonb not null,
  resembles jsonb,
  payee_check text not null,
  checked_name text,
  created_by_id uuid not null,
  created_by text not null,
  timeline jsonb not null,
  created_at timestamptz not null
);
call per_tenant('beneficiary_changes', 'select, insert, update');
create unique index on beneficiary_changes (beneficiary_id) where status = 'pendingApproval';
create index on beneficiary_changes (company_id, seq);
create index on beneficiary_changes (tenant_id, seq);

alter table payments add changed_details jsonb;
create index on payments (beneficiary_id) where changed_details is not null;
create index on batches (company_id) where status in ('pendingApproval', 'preparing');

-- Details that have changed since they were last paid. Who changed them, and when, is only in the audit log.
update beneficiaries
set last_change = jsonb_build_object(
  'id', gen_random_uuid(), 'at', null, 'by', null, 'previousName', paid.payee ->> 'name',
  'previousAccount', trim(concat_ws(' ', paid.payee ->> 'bankName', nullif(paid.payee ->> 'bankCode', ''),
    '••••', right(paid.payee ->> 'accountNumber', 3))))
from (
  select distinct on (beneficiary_id) beneficiary_id, payee from payments
  where status not in ('failed', 'returned', 'rejected', 'cancelled') order by beneficiary_id, seq desc
) paid
where paid.beneficiary_id = beneficiaries.id
  and (paid.payee ->> 'bankCode', paid.payee ->> 'accountNumber') <> (bank_code, account_number);
`;
