export const versions = `
-- A record with no row here is at its first version.
create table versions (kind text not null, key text not null, version integer not null);
call per_tenant('versions', 'select, insert, update');
alter table versions add primary key (tenant_id, kind, key);

update applications
set notes = (select jsonb_agg(note || '{"version": 1}' order by place) from jsonb_array_elements(notes) with ordinality as each (note, place))
where notes <> '[]';
`;
