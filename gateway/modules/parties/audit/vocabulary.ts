// Every word in the indexed part of the log, with the first and last entry that can hold it. Common words fill the
// filters of `word-index.ts` with their fragments, from which an absent word can be pieced together. It is not here.
import { sql } from 'kysely';
import type { ReadContext } from '#gateway/platform/commands/context';
import type { Sql, TableOf } from '#gateway/platform/db/tables';

declare module '#gateway/platform/db/tables' {
  interface Tables {
    auditWords: TableOf<{ word: string; firstSeq: bigint; lastSeq: bigint }>;
  }
}

/** A range of `seq`, with both its ends. */
export type Stretch = [first: bigint, last: bigint];

export type Vocabulary = Map<string, Stretch>;

/** A longer word is kept in pieces of twice this length, which overlap, and is looked up by its start. */
const LONGEST_ASKED = 30;

/** Ids and hashes have no letter past F, and references no vowel. So neither makes words. */
const wordsIn = (folded: string) =>
  [...new Set(folded.match(/[A-Z]{3,}/g))].filter((word) => /[G-Z]/.test(word) && /[AEIOU]/.test(word));

/** `folded` is the text of a stretch, in capitals. */
export function noteWords(vocabulary: Vocabulary, folded: string, [first, last]: Stretch): void {
  for (const word of wordsIn(folded))
    for (let start = 0; start === 0 || start + LONGEST_ASKED < word.length; start += LONGEST_ASKED) {
      const piece = word.slice(start, start + 2 * LONGEST_ASKED);
      const [from, to] = vocabulary.get(piece) ?? [first, last];
      vocabulary.set(piece, [from < first ? from : first, to > last ? to : last]);
    }
}

const rowsOf = (vocabulary: Vocabulary) => {
  const stretches = [...vocabulary.values()];
  return sql`unnest(${[...vocabulary.keys()]}::text[], ${stretches.map(([first]) => String(first))}::bigint[],
    ${stretches.map(([, last]) => String(last))}::bigint[]) as seen (word, first_seq, last_seq)`;
};

export async function keepWords(tx: Sql, vocabulary: Vocabulary): Promise<void> {
  await sql`
    insert into audit_words as kept (word, first_seq, last_seq) select * from ${rowsOf(vocabulary)} order by word
    on conflict (tenant_id, word) do update
    set first_seq = least(kept.first_seq, excluded.first_seq), last_seq = greatest(kept.last_seq, excluded.last_seq)`.execute(
    tx,
  );
}

export async function areWordsKept({ tx }: ReadContext, vocabulary: Vocabulary): Promise<boolean> {
  const { rows } = await sql`
    select from ${rowsOf(vocabulary)} left join audit_words as kept using (word)
    where not coalesce(kept.first_seq <= seen.first_seq and kept.last_seq >= seen.last_seq, false) limit 1`.execute(
    tx,
  );
  return rows.length === 0;
}

/** No indexed entry outside it holds this text. It is undefined if none does. */
export async function narrowTo(
  { tx }: ReadContext,
  folded: string,
  [first, last]: Stretch,
): Promise<Stretch | undefined> {
  for (const word of wordsIn(folded).flatMap((whole) => wordsIn(whole.slice(0, LONGEST_ASKED)))) {
    const { rows } = await sql<Record<'first' | 'last', bigint>>`
      select greatest(min(first_seq), ${first}) as first, least(max(last_seq), ${last}) as last
      from audit_words where strpos(word, ${word}) > 0 having count(*) > 0`.execute(tx);
    if (!rows[0]) return undefined;
    ({ first, last } = rows[0]);
  }
  return first <= last ? [first, last] : undefined;
}
