export const admissions = `
-- One employee sent it, so whoever accepts it must still be admitted if the client has people or money by then.
alter table invitations add unwitnessed boolean not null default false;
`;
