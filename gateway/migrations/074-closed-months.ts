export const closedMonths = `
create table closed_months (
  id uuid primary key,
  month text not null,
  last_day date not null,
  is_void boolean not null,
  currency text not null,
  minor bigint not null,
  warnings jsonb not null,
  note text,
  audit_position bigint not null,
  audit_hash text not null,
  pack jsonb not null,
  pack_sha text not null,
  fingerprint text not null,
  closed_by text not null,
  created_at timestamptz not null
);
call per_tenant('closed_months', 'select, insert');
create index on closed_months (tenant_id, seq);
create unique index on closed_months (tenant_id, month) where not is_void;

create table pack_keys (sealed_key text not null);
call per_tenant('pack_keys', 'select, insert');
alter table pack_keys add primary key (tenant_id);
`;
