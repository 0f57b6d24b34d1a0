export const admissions = `
-- Staff sent it to a client that has people or money, so whoever accepts it must still be admitted.
alter table invitations add needs_admitting boolean not null default false;
`;
