export const approvedFigures = `
alter table approvals
  add action text not null default 'create',
  add cost_currency text,
  add cost_minor bigint;
create index on approvals (subject_id, seq);

-- An amount is stored with exactly its currency's decimals, so its digits are its minor units.
update approvals set
  action = c.amendment ->> 'kind',
  cost_currency = c.amendment ->> 'currencyCode',
  cost_minor = replace(c.amendment ->> 'total', '.', '')::bigint
from conversions c where c.id = approvals.subject_id and approvals.status = 'pending' and c.amendment is not null;

-- Its credit check was shown only the total, which is the most that the client could have been short.
update conversions set amendment = amendment || jsonb_build_object('houseCost', null, 'shortfall',
  case when amendment -> 'waitsFor' ? 'credit' and (amendment ->> 'total')::numeric > 0 then amendment ->> 'total' else '0' end)
where amendment is not null;

alter table conversion_previews add seen jsonb;
`;
