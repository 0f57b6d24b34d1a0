export const outboxDelivery = `
-- Numbers what has become visible and reads on from a position, in one statement. The notice gives the last position.
create function deliver_outbox(after bigint, batch integer, should_number boolean) returns setof outbox language plpgsql as $$
declare
  head bigint;
  stamped bigint;
begin
  if should_number and exists (select from outbox where position is null) then
    select position into head from outbox_head for update;
    update outbox set position = head + numbered.n
    from (select seq, row_number() over (order by seq) as n from outbox where position is null order by seq limit batch) numbered
    where outbox.seq = numbered.seq;
    get diagnostics stamped = row_count;
    update outbox_head set position = head + stamped;
    perform pg_notify('outbox', (head + stamped)::text);
  end if;
  return query select * from outbox where position > after order by position limit batch;
end $$;
drop function sequence_outbox;
`;
