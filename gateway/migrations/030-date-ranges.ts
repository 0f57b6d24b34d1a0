export const dateRanges = `
-- The planner calls a stable function to estimate a range, where it could only guess at a subquery.
create function start_of_day(day date) returns timestamptz language plpgsql stable as $$ begin
  return day::timestamp at time zone (select time_zone from tenants where id = current_setting('crossrate.tenant'));
end $$;

create index on conversions (tenant_id, created_at);
create index on orders (tenant_id, created_at);
create index on payments (tenant_id, created_at);
create index on deposits (tenant_id, created_at);
`;
