export const secondPerson = `
-- A currency's first account has no details until it is approved.
alter table collection_accounts alter details drop not null, add proposal jsonb;
alter table funding_accounts add proposed_release_minor bigint;
`;
