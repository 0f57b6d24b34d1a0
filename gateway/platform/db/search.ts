import { sql, type Expression, type SqlBool } from 'kysely';

/** True where any of the columns contains the words, in any case. `%` and `_` are plain characters. */
export function contains(
  columns: readonly (string | Expression<unknown>)[],
  words: string,
): Expression<SqlBool> {
  const pattern = `%${words.replace(/[\\%_]/g, '\\$&')}%`;
  const tests = columns.map(
    (column) => sql`(${typeof column === 'string' ? sql.ref(column) : column}) ilike ${pattern}`,
  );
  return sql<SqlBool>`(${sql.join(tests, sql` or `)})`;
}
