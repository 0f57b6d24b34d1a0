// Which stretches of the log can hold some words. It is a Bloom filter for each block of sealed entries, over every run
// of up to five characters. An entry has hundreds of those, too many to put each in an index of rows.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { sql } from 'kysely';
import { SYSTEM } from '#gateway/platform/actor';
import type { ReadContext } from '#gateway/platform/commands/context';
import { within, type Read } from '#gateway/platform/commands/in-slices';
import type { Runner } from '#gateway/platform/commands/runner';
import type { TableOf } from '#gateway/platform/db/tables';
import { areWordsKept, keepWords, narrowTo, noteWords, type Stretch, type Vocabulary } from './vocabulary.js';

/** A segment's blocks share a row. Each place in `masks` has a bit for each block, so a search reads only its own places. */
interface Segment {
  readonly segment: number;
  /** The least and the greatest `seq` in each block. */
  readonly firstSeqs: string[];
  readonly lastSeqs: string[];
  readonly masks: Buffer;
}

declare module '#gateway/platform/db/tables' {
  interface Tables {
    auditSegments: TableOf<Segment>;
  }
}

// These four, and `forEachPlace`, are part of what is stored.
const BLOCK_ENTRIES = 256;
const SEGMENT_BLOCKS = 32;
const PLACE_BITS = 18;
const LONGEST_RUN = 5;

const MASK_BYTES = SEGMENT_BLOCKS / 8;
const MOST_PLACES_ASKED = 16;
const CHARACTERS_PER_TURN = 100_000;
/** Longer than any run, and than the part of a word that is looked up. */
const OVERLAP = 200;
const SEGMENTS_PER_RUN = 4;

/** Whatever `ilike` takes for the same, in any locale, is the same here. */
const folded = (text: string) => text.toLowerCase().toUpperCase().replaceAll('\u0307', '');

const isOfAnId = (code: number) => (code >= 48 && code <= 57) || (code >= 65 && code <= 70) || code === 45;

/** Ids and hashes put every short run of hexadecimal digits in every block, so those are left out. */
function forEachPlace(text: string, visit: (place: number, length: number) => void): void {
  for (let start = 0; start < text.length; start++) {
    const end = Math.min(start + LONGEST_RUN, text.length);
    for (let at = start, hash = 1, tells = false; at < end; at++) {
      const code = text.charCodeAt(at);
      hash = Math.imul(hash ^ (hash >>> 15) ^ code, 0x9e3779b1);
      tells ||= !isOfAnId(code) || at - start + 1 === LONGEST_RUN;
      if (tells) visit(hash >>> (32 - PLACE_BITS), at - start + 1);
    }
  }
}

const emptySegment = (segment: number): Segment => ({
  segment,
  firstSeqs: [],
  lastSeqs: [],
  masks: Buffer.alloc(MASK_BYTES << PLACE_BITS),
});

async function addBlock(
  read: Read,
  { segment, firstSeqs, lastSeqs, masks }: Segment,
  words: Vocabulary,
): Promise<void> {
  const block = firstSeqs.length;
  const before = (segment * SEGMENT_BLOCKS + block) * BLOCK_ENTRIES;
  const { rows } = await read(({ tx }) =>
    sql<{ seq: bigint; text: string }>`
      select seq, concat_ws(' ', actor_name, action, hash, details) as text from audit_log
      where position > ${before} and position <= ${before + BLOCK_ENTRIES}`.execute(tx),
  );
  const seqs = rows.map(({ seq }) => Number(seq)).sort((one, other) => one - other);
  firstSeqs.push(String(seqs[0] ?? 0));
  lastSeqs.push(String(seqs.at(-1) ?? 0));

  const seen = new Uint8Array(1 << PLACE_BITS);
  const note = (place: number) => void (seen[place] = 1);
  const text = rows.map((row) => row.text).join(' ');
  for (let start = 0; start < text.length; start += CHARACTERS_PER_TURN) {
    const part = folded(text.slice(start, start + CHARACTERS_PER_TURN + OVERLAP));
    forEachPlace(part, note);
    noteWords(words, part, [BigInt(seqs[0] ?? 0), BigInt(seqs.at(-1) ?? 0)]);
    await nextTurn();
  }
  for (let place = seen.indexOf(1); place >= 0; place = seen.indexOf(1, place + 1)) {
    const byte = place * MASK_BYTES + (block >> 3);
    masks[byte] = (masks[byte] ?? 0) | (1 << (block & 7));
  }
}

const INDEXED_BLOCKS = sql<number>`coalesce((
  select segment * ${sql.lit(SEGMENT_BLOCKS)} + cardinality(first_seqs) from audit_segments order by segment desc limit 1), 0)`;

const SEQS = [
  sql<string[]>`first_seqs::text[]`.as('firstSeqs'),
  sql<string[]>`last_seqs::text[]`.as('lastSeqs'),
];

const storedSegment = ({ tx }: ReadContext, segment: number) =>
  tx
    .selectFrom('auditSegments')
    .select(['segment', 'masks', ...SEQS])
    .where('segment', '=', segment)
    .executeTakeFirst();

/** Takes in the blocks that have been sealed since the last time, up to a bound. Says whether more are waiting. */
export async function indexAuditLog(runner: Runner, tenantId: string): Promise<boolean> {
  const read: Read = (query) => runner.read(tenantId, SYSTEM, query);
  for (let done = 0; done < SEGMENTS_PER_RUN; done++) {
    const { rows } = await read(({ tx }) =>
      sql<Record<'indexed' | 'sealed', number>>`
        select ${INDEXED_BLOCKS} as indexed, (position / ${sql.lit(BLOCK_ENTRIES)})::int as sealed from audit_heads`.execute(
        tx,
      ),
    );
    const { indexed = 0, sealed = 0 } = rows[0] ?? {};
    if (indexed >= sealed) return false;

    const number = Math.floor(indexed / SEGMENT_BLOCKS);
    const segment = (await read((context) => storedSegment(context, number))) ?? emptySegment(number);
    const blocks = Math.min(SEGMENT_BLOCKS, sealed - number * SEGMENT_BLOCKS);
    const words: Vocabulary = new Map();
    while (segment.firstSeqs.length < blocks) await addBlock(read, segment, words);
    await runner.runAsSystem(tenantId, 'index audit log', async ({ tx }) => {
      await keepWords(tx, words);
      await sql`
        insert into audit_segments as kept (segment, first_seqs, last_seqs, masks)
        values (${number}, ${segment.firstSeqs}::bigint[], ${segment.lastSeqs}::bigint[], ${segment.masks})
        on conflict (tenant_id, segment) do update set first_seqs = excluded.first_seqs, last_seqs = excluded.last_seqs, masks = excluded.masks
        where cardinality(excluded.first_seqs) > cardinality(kept.first_seqs)`.execute(tx);
    });
  }
  return true;
}

/** An index that was altered could hide an entry from a search. */
export async function checkAuditIndex(context: ReadContext): Promise<string[]> {
  const { rows } = await sql<{ blocks: number }>`select ${INDEXED_BLOCKS} as blocks`.execute(context.tx);
  const blocks = rows[0]?.blocks ?? 0;
  for (let number = 0; number * SEGMENT_BLOCKS < blocks; number++) {
    const [stored, made] = [await storedSegment(context, number), emptySegment(number)];
    const words: Vocabulary = new Map();
    while (made.firstSeqs.length < Math.min(SEGMENT_BLOCKS, blocks - number * SEGMENT_BLOCKS))
      await addBlock(within(context), made, words);
    const boundsOf = ({ firstSeqs, lastSeqs }: Segment) => [firstSeqs, lastSeqs].join();
    if (
      !stored?.masks.equals(made.masks) ||
      boundsOf(stored) !== boundsOf(made) ||
      !(await areWordsKept(context, words))
    )
      return [
        `The audit log's search index is wrong from entry ${number * SEGMENT_BLOCKS * BLOCK_ENTRIES + 1}. Empty the table audit_segments, and it is made again.`,
      ];
  }
  return [];
}

const LAST_SEQ = 2n ** 63n - 1n;

/** The longest runs tell the most. Of too many, an even sample is taken. */
function placesOf(words: string): number[] {
  const byLength: number[][] = [];
  forEachPlace(folded(words), (place, length) => (byLength[length] ??= []).push(place));
  const [longest = [], ...shorter] = byLength.filter(Boolean).reverse();
  const step = Math.ceil(longest.length / MOST_PLACES_ASKED);
  return [...longest.filter((_, index) => index % step === 0), ...shorter.flat()].slice(0, MOST_PLACES_ASKED);
}

async function indexedStretches(context: ReadContext, words: string): Promise<Stretch[]> {
  const range = await narrowTo(context, folded(words), [0n, LAST_SEQ]);
  if (!range) return [];
  const places = placesOf(words).map(
    (place) => sql<Buffer>`substring(masks from ${place * MASK_BYTES + 1}::int for ${sql.lit(MASK_BYTES)})`,
  );
  if (places.length === 0) return [range];
  const rows = await context.tx
    .selectFrom('auditSegments')
    .select([...SEQS, sql<Buffer>`${sql.join(places, sql` || `)}`.as('found')])
    .where(
      sql<boolean>`${sql.join(
        places.map((mask) => sql`${mask} <> '\\x00000000'`),
        sql` and `,
      )}`,
    )
    .orderBy('segment')
    .execute();
  const stretches: Stretch[] = [];
  for (const { firstSeqs, lastSeqs, found } of rows) {
    const blocks = places.reduce((all, _, index) => all & found.readInt32LE(index * MASK_BYTES), -1);
    firstSeqs.forEach((first, block) => {
      if (blocks & (1 << block)) stretches.push([BigInt(first), BigInt(lastSeqs[block] ?? first)]);
    });
  }
  return stretches.filter(([first, last]) => first <= range[1] && last >= range[0]);
}

/** Every entry that holds any of these texts is in one of them. They are apart, and the latest is first. */
export async function stretchesWith(context: ReadContext, texts: readonly string[]): Promise<Stretch[]> {
  // Until the index has nearly caught up, finding where it ends would cost as much as searching all.
  // Row-level security lets an index serve a comparison with a subquery, but not with a `coalesce`.
  const { rows } = await sql<{ first: bigint | null }>`
    select least(
      (select min(seq) from audit_log where position is null),
      (select case when count(*) = 10000 then 0 else min(seq) end from (
        select seq from audit_log where position > (select ${INDEXED_BLOCKS} * ${sql.lit(BLOCK_ENTRIES)}::bigint) order by position limit 10000) as newer)
    ) as first`.execute(context.tx);
  const all: Stretch[] = [[rows[0]?.first ?? LAST_SEQ, LAST_SEQ]];
  for (const text of texts) all.push(...(await indexedStretches(context, text)));

  const joined: Stretch[] = [];
  for (const [first, last] of all.sort(([one], [other]) => Number(one - other))) {
    const before = joined.at(-1);
    if (!before || first > before[1] + BigInt(BLOCK_ENTRIES)) joined.push([first, last]);
    else if (last > before[1]) before[1] = last;
  }
  return joined.reverse();
}
