export const conversions = `
alter table balances
  add margin bigint not null default 0 check (margin >= 0),
  add collateral bigint not null default 0 check (collateral >= 0);

alter table funding_requests add opens_on date;

-- What a client owes after a loss that its wallet could not bear.
create table receivables (
  id uuid primary key,
  company_id uuid not null references companies,
  cause text not null,
  currency text not null,
  minor bigint not null check (minor > 0),
  owed_minor bigint not null check (owed_minor between 0 and minor),
  created_at timestamptz not null
);
call per_tenant('receivables', 'select, insert, update');
create index on receivables (company_id, currency) where owed_minor > 0;
`;
