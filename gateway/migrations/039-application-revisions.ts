export const applicationRevisions = `
alter table applications add revision integer not null default 0;
`;
