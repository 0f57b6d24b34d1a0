export const jobs = `
-- A row is deleted when its work is done or parked, and by nothing else.
create table jobs (
  job text not null,
  queue text not null,
  event jsonb not null,
  failures integer not null default 0,
  -- Who has it in hand, and until when. With no worker, the time is the end of a back-off.
  worker uuid,
  held_until timestamptz
);
call per_tenant('jobs', 'select, insert, delete');
alter table jobs add primary key (seq);
create index on jobs (queue, seq);

-- 0.1.0 kept its jobs in pg-boss, which moved some to its archive unrun. A restored backup has only these columns in use.
do $$ begin
  if to_regclass('pgboss.job') is null then return; end if;
  lock table pgboss.job, pgboss.archive;
  insert into jobs (tenant_id, job, queue, event)
  select data ->> 'tenantId', data ->> 'job', name, data -> 'event' from (
    select name, data, state::text, created_on from pgboss.job
    union all select name, data, state::text, created_on from pgboss.archive
  ) as stored
  where state <> 'completed' order by created_on;
  drop schema pgboss cascade;
end $$;
`;
