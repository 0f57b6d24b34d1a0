const TABLES = ['journals', 'wallet_entries', 'book_entries', 'receivables'];

/** Puts each cause back into the one string that 0.1.0 stored, and leaves its migration pending. A later trigger that reads it goes. */
export const CAUSES_AS_RELEASED = `
  drop trigger discard_book_days on journals;
  ${TABLES.map(
    (table) => `
    alter table ${table} add cause text;
    update ${table} set cause = concat_ws(':', cause_kind, cause_id, nullif(cause_step, ''), nullif(cause_turn, ''));
    alter table ${table} drop cause_kind, drop cause_id, drop cause_step, drop cause_turn;`,
  ).join('')}
  alter table wallet_entries add source_id uuid;
  alter table book_entries add source_id uuid;
  delete from kysely_migration where name = '053-journal-causes'`;
