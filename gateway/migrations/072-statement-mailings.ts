export const statementMailings = `
-- Nobody has a row until they ask, so an upgrade mails nothing.
create table statement_mailings (
  user_id uuid not null references users,
  company_id uuid not null references companies,
  delivery text not null,
  next_month date not null,
  primary key (user_id, company_id)
);
call per_tenant('statement_mailings', 'select, insert, update');
create index on statement_mailings (tenant_id, next_month) where delivery <> 'none';

alter table mails add attachment jsonb;
alter table account_messages add language text not null default 'en-AU';
`;
