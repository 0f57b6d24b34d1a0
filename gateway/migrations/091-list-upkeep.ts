export const listUpkeep = `
alter table lists
  add is_from_publisher boolean not null default false,
  add odd_row_count integer not null default 0,
  add odd_rows jsonb not null default '[]';

-- The reference of the ticket whose confirmed match froze this one too.
alter table alerts add confirmed_on text;
create index on alerts (confirmed_on) where confirmed_on is not null;
`;
