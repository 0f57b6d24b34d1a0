export const jobLanes = `
-- Whose turn a job takes: a company's, a user's, or with an empty string the tenant's own.
alter table jobs add party text not null default '';
update jobs set party = event ->> 'ownerId' where event ->> 'ownerId' is not null;
drop index jobs_queue_seq_idx;
create index on jobs (queue, tenant_id, party, seq);
`;
