import { sql } from 'kysely';
import { redating } from '#gateway/platform/time/rewind';
import { unmatchedEntries, unmatchedLines } from '../cash/index.js';

export const answers = [
  unmatchedLines.answer(
    () => sql`select account_id, currency, minor from statement_lines where status <> 'matched'`,
  ),
  unmatchedEntries.answer(
    () => sql`select cause_id, currency, minor from book_entries where status <> 'matched'`,
  ),
  redating({ table: 'book_entries', columns: ['posted_at'] }),
];
