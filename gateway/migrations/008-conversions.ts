export const conversions = `
alter table balances
  add margin bigint not null default 0 check (margin >= 0),
  add collateral bigint not null default 0 check (collateral >= 0);

alter table funding_requests add opens_on date;

alter table conversions
  add type text not null default 'spot',
  add start_date date,
  add priority integer,
  add margin_currency text,
  add margin_minor bigint not null default 0 check (margin_minor >= 0),
  add cost_minor bigint,
  add amendment jsonb,
  add parent_id uuid references conversions,
  add family_id uuid,
  add original_date date,
  add comment_internal text,
  add by_staff boolean not null default false;
update conversions set margin_currency = sell_currency, family_id = id, original_date = settlement_date;
alter table conversions alter margin_currency set not null, alter family_id set not null, alter original_date set not null;
create index on conversions (parent_id) where parent_id is not null;
create index on conversions (family_id);
create index on conversions (tenant_id, seq) where amendment is not null;

create table conversion_previews (
  id uuid primary key,
  company_id uuid not null references companies,
  conversion_id uuid not null references conversions,
  plan text not null,
  provider_id uuid,
  used boolean not null,
  created_at timestamptz not null,
  expires_at timestamptz not null
);
call per_tenant('conversion_previews', 'select, insert, update');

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
