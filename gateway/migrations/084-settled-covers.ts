const legsOf = (cover: string) =>
  `(values (left(${cover}.pair, 3), ${cover}.base_minor), (right(${cover}.pair, 3), ${cover}.counter_minor)) as leg (currency, minor)`;
const termsOf = (cover: string) =>
  `(${['settled', 'provider_name', 'pair', 'base_minor', 'counter_minor'].map((column) => `${cover}.${column}`).join(', ')})`;

export const settledCovers = `
create index on covers (tenant_id) where not settled and (base_minor <> 0 or counter_minor <> 0);

-- The legs of each provider's settled covers. As in trade_sums, a sum is the total of its rows.
create table settled_cover_sums (provider_name text not null, currency text not null, legs bigint not null, minor numeric not null);
call per_tenant('settled_cover_sums', 'select');
alter table settled_cover_sums add primary key (seq);

create function add_to_settled_cover_sums() returns trigger language plpgsql security definer set search_path = public, pg_temp as $$
declare
  part record;
begin
  for part in
    select new.provider_name, currency, minor, 1 as sign from ${legsOf('new')} where new.settled and minor <> 0
    union all select old.provider_name, currency, minor, -1 from ${legsOf('old')} where old.settled and minor <> 0
  loop
    update settled_cover_sums set legs = legs + part.sign, minor = minor + part.sign * part.minor
    where seq = (
      select seq from settled_cover_sums where (tenant_id, provider_name, currency) = (new.tenant_id, part.provider_name, part.currency)
      limit 1 for update skip locked);
    if not found then
      insert into settled_cover_sums (tenant_id, provider_name, currency, legs, minor)
      values (new.tenant_id, part.provider_name, part.currency, part.sign, part.sign * part.minor);
    end if;
  end loop;
  return null;
end $$;
create trigger sums after insert on covers for each row when (new.settled) execute function add_to_settled_cover_sums();
create trigger sums_changed after update on covers for each row
  when ((old.settled or new.settled) and ${termsOf('old')} is distinct from ${termsOf('new')})
  execute function add_to_settled_cover_sums();

-- For the tables' owner, after covers were written with triggers off.
create procedure sum_settled_covers_afresh() language sql as $$
  lock table covers in share mode;
  delete from settled_cover_sums;
  insert into settled_cover_sums (tenant_id, provider_name, currency, legs, minor)
  select tenant_id, provider_name, leg.currency, count(*), sum(leg.minor) from covers, lateral ${legsOf('covers')}
  where settled and leg.minor <> 0 group by 1, 2, 3;
$$;
revoke execute on routine add_to_settled_cover_sums, sum_settled_covers_afresh from public;
call sum_settled_covers_afresh();
`;
