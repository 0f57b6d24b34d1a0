export const restoredItems = `
create table restored_items (id uuid primary key, at_bank boolean not null default false);
call per_tenant('restored_items', 'select, update, delete');
`;
