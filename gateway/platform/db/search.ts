import { sql, type Expression, type SqlBool } from 'kysely';
import { isReference } from '../records/reference.js';
import type { Sql } from './tables.js';

/** The lists that `ids_with_words` knows. Its texts for each must take in every column that the list searches. */
export type WordIndex =
  'conversions' | 'orders' | 'payments' | 'deposits' | 'statement_lines' | 'matches' | 'reportable_transfers';

/** With more matches than this, a scan soon has its page. */
const MOST_CANDIDATES = 2000;

const patternOf = (words: string) => `%${words.replace(/[\\%_]/g, '\\$&')}%`;

/** Ids that take in every record with these words, or undefined if there are many. */
export async function candidatesWith(
  tx: Sql,
  index: WordIndex,
  words: string,
): Promise<string[] | undefined> {
  const { rows } = await sql<{ ids: string[] | null }>`
    select case when count(*) < ${sql.lit(MOST_CANDIDATES)} then coalesce(json_agg(id), '[]') end as ids
    from ids_with_words(${index}, ${patternOf(words)}, ${sql.lit(MOST_CANDIDATES)}) as id`.execute(tx);
  return rows[0]?.ids ?? undefined;
}

/** True where any of the columns contains the words, in any case. `%` and `_` are plain characters. */
export function contains(
  columns: readonly (string | Expression<unknown>)[],
  words: string,
): Expression<SqlBool> {
  const pattern = patternOf(words);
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
    : // These lists have a word index for rare words. The planner takes a `coalesce` to be common, and reads in order.
      sql<SqlBool>`coalesce(${contains([referenceColumn, ...others], words)}, false)`;
}
