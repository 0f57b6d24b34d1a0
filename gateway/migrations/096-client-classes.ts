export const clientClasses = `
create table client_classes (
  company_id uuid primary key references companies,
  client_class text not null,
  ground text,
  valid_until date,
  reason text not null,
  version integer not null
);
call per_tenant('client_classes', 'select, insert, update');

create table disclosures (
  id uuid primary key,
  client_class text not null,
  title text not null,
  text_en text not null,
  text_zh text,
  document_url text,
  required_from date not null,
  created_at timestamptz not null
);
call per_tenant('disclosures', 'select, insert');

create table disclosure_acceptances (
  company_id uuid not null references companies,
  disclosure_id uuid not null references disclosures,
  accepted_by text not null,
  evidence text,
  accepted_at timestamptz not null,
  primary key (company_id, disclosure_id)
);
call per_tenant('disclosure_acceptances', 'select, insert');

-- Whoever reports transfers may do the same for derivatives.
update roles set permissions = permissions || array(
  select replace(permission, 'IFTI', 'DERIVATIVES') from unnest(permissions) as permission
  where starts_with(permission, 'COMPLIANCE.IFTI:'))
where category = 'internal';
`;
