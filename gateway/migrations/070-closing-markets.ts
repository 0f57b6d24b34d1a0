const stepAt = (steps: string) =>
  `(select min((entry ->> 'at')::timestamptz) from jsonb_array_elements(timeline) as entry where entry ->> 'step' in (${steps}))`;

const CONVERSION_ENDS = `'settled', 'split', 'dateChanged', 'corrected', 'voided', 'cancelled', 'closedOut'`;
const LAST_STEP_AT = `(timeline -> -1 ->> 'at')::timestamptz`;

export const closingMarkets = `
create table closing_markets (day date not null, ends_at timestamptz not null, market jsonb not null);
call per_tenant('closing_markets', 'select, insert, update');
alter table closing_markets add primary key (tenant_id, day);
create index on tenor_history (table_id, changed_at);

-- Only earlier closings have any.
alter table closed_days alter mids set default '{}';

alter table conversions add dealt_at timestamptz, add ended_at timestamptz;
update conversions set dealt_at = ${stepAt(`'booked', 'carriedOver'`)},
  ended_at = case when status not in ('processing', 'overdue') then coalesce(${stepAt(CONVERSION_ENDS)}, ${LAST_STEP_AT}) end
where timeline @> '[{"step": "booked"}]' or timeline @> '[{"step": "carriedOver"}]';
create index on conversions (tenant_id, ended_at) where dealt_at is distinct from ended_at;
create index on conversions (company_id, ended_at) where dealt_at is distinct from ended_at;

alter table options add ended_at timestamptz;
update options set ended_at = coalesce(${stepAt(`'knockedOut', 'exercised', 'lapsed', 'closedOut', 'voided'`)}, ${LAST_STEP_AT})
where status not in ('live', 'knockedIn');
create index on options (tenant_id, ended_at);

create index on trades (tenant_id, created_at);
create index on trades (tenant_id, value_date);
`;
