// What a check of the ledger is given, so that the same check can cover all of it, a slice, or only what has changed.
import { sql, type RawBuilder } from 'kysely';
import { movedAfter, type Verified } from '../modules/money/ledger/index.js';

/** It gives one sentence for each thing that is wrong, with amounts in minor units. As one statement, it holds in any transaction. */
export type Check = RawBuilder<{ problem: string }>;

/** Some of the records, by id. */
export interface Records {
  readonly has: (column: string) => RawBuilder<unknown>;
  /** Their journals' postings, each with its cause. */
  readonly postings: RawBuilder<unknown>;
}

/** Each gives `kind`, `company_id`, `currency` and `minor`, in rows that add up to all that there has ever been. */
export type Sums = Readonly<Record<'house' | 'wallets' | 'entries', RawBuilder<unknown>>>;

function recordsThat(meet: RawBuilder<unknown>): Records {
  const has = (column: string) => sql`${sql.ref(column)} ${meet}`;
  return {
    has,
    // The offset keeps the planner from reading every transfer for a few journals.
    postings: sql`(
      select cause_kind, cause_id, cause_step, kind, company_id, currency, side.minor from journals as j,
        lateral (select * from transfers where journal_id = j.id offset 0) as t,
        lateral (values (debit_kind, debit_company_id, -t.minor), (credit_kind, credit_company_id, t.minor)) as side (kind, company_id, minor)
      where ${has('causeId')}) as caused`,
  };
}

export const recordsAmong = (ids: readonly string[]) => recordsThat(sql`= any(${ids}::uuid[])`);

/** Ids are random, so equal ranges of them hold about as many records. Together these have every id. */
export function slicesOfRecords(count: number): Records[] {
  const idAt = (slice: number, less: bigint) =>
    ((BigInt(slice) << 128n) / BigInt(count) - less).toString(16).padStart(32, '0');
  return Array.from({ length: count }, (_, slice) =>
    recordsThat(sql`between ${idAt(slice, 0n)}::uuid and ${idAt(slice + 1, 1n)}::uuid`),
  );
}

export function sumsFrom(verified: Verified): Sums {
  function part(isKept: (sum: Verified['sums'][number]) => boolean, isMoved: RawBuilder<unknown>) {
    const kept = verified.sums.filter(isKept);
    const column = (index: number) => kept.map((sum) => sum[index]);
    return sql`(
      select * from unnest(${column(0)}::text[], ${column(1)}::uuid[], ${column(2)}::text[], ${column(3)}::numeric[]) as kept (kind, company_id, currency, minor)
      union all select * from ${movedAfter(verified)} as moved where ${isMoved}) as sums`;
  }
  return {
    house: part(([, companyId]) => companyId === null, sql`company_id is null`),
    wallets: part(
      ([kind, companyId]) => companyId !== null && kind !== 'entries',
      sql`company_id is not null and kind <> 'entries'`,
    ),
    entries: part(([kind]) => kind === 'entries', sql`kind = 'entries'`),
  };
}
