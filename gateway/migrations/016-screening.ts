export const screening = `
create table aml_profiles (
  company_id uuid primary key references companies,
  risk_rating text not null,
  industry text,
  payment_cycle text,
  next_review_date date not null,
  lei text,
  expected_monthly_volume numeric,
  expected_countries text[] not null,
  version integer not null
);
call per_tenant('aml_profiles', 'select, insert, update');
`;
