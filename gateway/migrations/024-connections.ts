export const connections = `
create table fix_sessions (
  id text primary key,
  next_out int not null,
  next_in int not null,
  resets int not null,
  started_at timestamptz not null
);

create table fix_orders (
  reference text primary key,
  pair text not null,
  side text not null,
  base_minor bigint not null,
  value_date date not null,
  state text not null,
  filled_minor bigint not null,
  rate text,
  reason text,
  resets int not null
);
call per_tenant('fix_orders', 'select, insert, update');

create table reference_rates (day date primary key, per_euro jsonb not null);
grant select on reference_rates to crossrate_app;
`;
