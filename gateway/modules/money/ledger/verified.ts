// How far the ledger was last verified, and what it then summed to, so that the next check starts from there.
import { sql } from 'kysely';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import type { TableOf } from '#gateway/platform/db/tables';
import { SETTLED_AFTER_MS } from './house-balances.js';

/** An account's postings. The kind `entries` is a wallet's own list of movements instead. */
export type AccountSum = readonly [kind: string, companyId: string | null, currency: string, minor: string];

export interface Marks {
  readonly transferSeq: bigint;
  readonly entrySeq: bigint;
  readonly checkpointSeq: bigint;
}

/** The sums are of every transfer and wallet entry up to its mark. */
export interface Verified extends Marks {
  readonly sums: readonly AccountSum[];
}

declare module '#gateway/platform/db/tables' {
  interface Tables {
    /** Triggers discard it when anything in the ledger is rewritten. */
    verifiedLedgers: TableOf<Verified, 'sums'>;
    /** Triggers note each change to a record that is checked against its journals. */
    unverifiedRecords: TableOf<{ id: string }>;
  }
}

export const NOTHING_VERIFIED: Verified = { transferSeq: 0n, entrySeq: 0n, checkpointSeq: 0n, sums: [] };

export const lastVerified = ({ tx }: ReadContext): Promise<Verified | undefined> =>
  tx
    .selectFrom('verifiedLedgers')
    .select(['transferSeq', 'entrySeq', 'checkpointSeq', 'sums'])
    .executeTakeFirst();

export async function forgetVerified({ tx }: CommandContext): Promise<void> {
  await tx.deleteFrom('verifiedLedgers').execute();
}

/** The caller holds the books. */
export async function saveVerified(context: CommandContext, verified: Verified): Promise<void> {
  await forgetVerified(context);
  await context.tx
    .insertInto('verifiedLedgers')
    .values({ ...verified, sums: JSON.stringify(verified.sums) })
    .execute();
}

/** Marks below which no command can still be writing, and none before those given. */
export async function settledMarks({ tx, now }: ReadContext, least: Marks): Promise<Marks> {
  const settled = new Date(now.getTime() - SETTLED_AFTER_MS);
  const { rows } = await sql<Marks>`
    select greatest(${least.transferSeq}::bigint, (select max(seq) from transfers where posted_at < ${settled})) as transfer_seq,
      greatest(${least.entrySeq}::bigint, (select max(seq) from wallet_entries where created_at < ${settled})) as entry_seq,
      greatest(${least.checkpointSeq}::bigint, (select max(seq) from house_checkpoints)) as checkpoint_seq`.execute(
    tx,
  );
  return rows[0] ?? least;
}

/** The postings and wallet entries after one pair of marks, and up to another if it is given. */
export function movedAfter(from: Marks, to?: Marks) {
  const within = (mark: keyof Marks) => sql`seq > ${from[mark]} ${to ? sql`and seq <= ${to[mark]}` : sql``}`;
  return sql<{ kind: string; companyId: string | null; currency: string; minor: bigint }>`(
    select side.kind, side.company_id, currency, side.minor from transfers,
      lateral (values (debit_kind, debit_company_id, -minor), (credit_kind, credit_company_id, minor)) as side (kind, company_id, minor)
    where ${within('transferSeq')}
    union all select 'entries', company_id, currency, minor from wallet_entries where ${within('entrySeq')})`;
}

export async function unverifiedIds({ tx }: ReadContext): Promise<string[]> {
  return (await tx.selectFrom('unverifiedRecords').select('id').distinct().execute()).map(({ id }) => id);
}

/** Call it before checking them, so that a change meanwhile is left for the next check. */
export async function takeUnverifiedIds({ tx }: CommandContext): Promise<string[]> {
  const { rows } = await sql<{ id: string }>`
    with taken as (delete from unverified_records returning id) select distinct id from taken`.execute(tx);
  return rows.map(({ id }) => id);
}
