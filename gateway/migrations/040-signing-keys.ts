export const signingKeys = `
-- It lay in the clear, and every backup so far holds it.
delete from secrets where name = 'tokenKey';

create table signing_keys (id uuid primary key, sealed_key text not null, expires_at timestamptz not null);
call per_tenant('signing_keys', 'select, insert, delete');

-- It runs with the owner's rights.
revoke execute on function seal_audit_log from public;
grant execute on function seal_audit_log to crossrate_app;
`;
