export const beneficiaries = `
alter table beneficiaries
  add method text not null,
  add city text not null,
  add postcode text not null,
  add branch_code text not null,
  add removed_at timestamptz;
create index on beneficiaries (company_id, account_number);
create index on payments (beneficiary_id);
`;
