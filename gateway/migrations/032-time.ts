const heartbeat = `
create table heartbeat (
  seen_at timestamptz,
  boot_id text,
  uptime_ms bigint not null default 0,
  doubted_at timestamptz,
  doubt_reason text,
  leapt_from timestamptz,
  leapt_to timestamptz,
  revision integer not null default 0
);
insert into heartbeat default values;
`;

const checkpoints = `
-- A checkpoint sums the postings before its moment, so one more of those outdates it.
create function discard_outdated_checkpoints() returns trigger language plpgsql security definer set search_path = public, pg_temp as $$ begin
  delete from house_checkpoints where tenant_id = new.tenant_id and as_of > new.posted_at;
  return new;
end $$;
create trigger checkpoints after insert on journals for each row execute function discard_outdated_checkpoints();

-- Every checkpoint is at a midnight in UTC, so one pass over the days' sums checks them all. An absent account counts as zero.
create view wrong_checkpoints with (security_invoker) as
  with days as (
    select tenant_id, kind, currency, date_trunc('day', posted_at, 'UTC') + interval '24 hours' as as_of, sum(minor) as moved
    from postings where company_id is null group by 1, 2, 3, 4
  ), saved as (
    select tenant_id, kind, currency, as_of, coalesce(minor, 0) as minor
    from (select distinct tenant_id, as_of from house_checkpoints) as moments
    join (select tenant_id, kind, currency from days union select tenant_id, kind, currency from house_checkpoints) as accounts using (tenant_id)
    left join house_checkpoints using (tenant_id, as_of, kind, currency)
  )
  select * from (
    select tenant_id, kind, currency, as_of, minor,
      coalesce(sum(moved) over (partition by tenant_id, kind, currency order by as_of), 0) as posted
    from days full join saved using (tenant_id, kind, currency, as_of)
  ) as compared where minor <> posted;
grant select on wrong_checkpoints to crossrate_app;

-- The application may only add checkpoints, so this has the owner's rights. It gives the moments that it discarded.
create function discard_wrong_checkpoints() returns setof timestamptz language sql security definer set search_path = public, pg_temp as $$
  with discarded as (
    delete from house_checkpoints where tenant_id = current_setting('crossrate.tenant')
      and as_of = any(array(select as_of from wrong_checkpoints where tenant_id = current_setting('crossrate.tenant')))
    returning as_of
  ) select distinct as_of from discarded order by 1
$$;

revoke execute on function discard_outdated_checkpoints, discard_wrong_checkpoints from public;
grant execute on function discard_wrong_checkpoints to crossrate_app;

-- In 0.1.0, a clock that ran ahead left checkpoints that later postings made wrong.
delete from house_checkpoints where (tenant_id, as_of) in (select tenant_id, as_of from wrong_checkpoints);
`;

export const time = heartbeat + checkpoints;
