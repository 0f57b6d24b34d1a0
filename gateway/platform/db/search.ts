import { sql, type Expression, type SqlBool } from 'kysely';
import { isReference } from '../records/reference.js';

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

/** The same, but a whole reference with this prefix finds its own record, which an index does without a scan. */
export function isOrContains(
  prefix: string,
  [referenceColumn, ...others]: readonly [string, ...(string | Expression<unknown>)[]],
  words: string,
): Expression<SqlBool> {
  const reference = words.toUpperCase();
  return isReference(reference, prefix)
    ? sql<SqlBool>`${sql.ref(referenceColumn)} = ${reference}`
    : contains([referenceColumn, ...others], words);
}
