export const beneficiaries = `
alter table beneficiaries
  add method text not null,
  add city text not null,
  add postcode text not null,
  add branch_code text not null,
  add email text not null,
  add payee_check text not null,
  add checked_name text,
  add removed_at timestamptz;
create index on beneficiaries (company_id, account_number);
create index on payments (beneficiary_id);

create table customers (
  id uuid primary key,
  company_id uuid not null references companies,
  type text not null,
  name text not null,
  identifier text not null,
  date_of_birth date,
  nature_of_business text not null,
  address text not null,
  city text not null,
  postcode text not null,
  country_code text not null,
  documents jsonb not null,
  created_at timestamptz not null,
  removed_at timestamptz
);
call per_tenant('customers', 'select, insert, update');
create index on customers (company_id, seq);
`;
