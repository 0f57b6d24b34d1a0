export const admissions = `
-- One employee sent it, so whoever accepts it must still be admitted if the client has people or money by then.
alter table invitations add unwitnessed boolean not null default false;

create table client_openers (
  company_id uuid not null references companies,
  user_id uuid not null,
  primary key (company_id, user_id)
);
call per_tenant('client_openers', 'select, insert');
`;
