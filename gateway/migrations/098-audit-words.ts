export const auditWords = `
create table audit_words (word text not null, first_seq bigint not null, last_seq bigint not null) with (fillfactor = 70);
call per_tenant('audit_words', 'select, insert, update');
alter table audit_words add primary key (tenant_id, word);

-- The words are gathered as the segments are made.
truncate audit_segments;

create index on audit_log (tenant_id, at) include (seq);
`;
