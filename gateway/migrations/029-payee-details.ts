export const payeeDetails = `
alter table beneficiaries
  add state text not null default '',
  add identification_type text,
  add identification_number text not null default '',
  add identification_country_code text;
`;
