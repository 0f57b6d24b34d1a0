// Runs the ledger's checks: on all of it, a slice at a time, or on what has changed since a closing last verified it.
import { chunk } from 'es-toolkit/array';
import { sql } from 'kysely';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { within, type Read } from '#gateway/platform/commands/in-slices';
import {
  checkpointsAfter,
  followFromPostings,
  lastVerified,
  movedAfter,
  NOTHING_VERIFIED,
  saveVerified,
  settledMarks,
  takeUnverifiedIds,
  unverifiedIds,
  type AccountSum,
  type Marks,
  type Verified,
} from '../modules/money/ledger/index.js';
import { checkpointsEqualPostings, RECORD_CHECKS, SUM_CHECKS, WRONG_CHECKPOINT } from './verify-checks.js';
import { recordsAmong, slicesOfRecords, sumsFrom, type Check, type Records } from './verify-scope.js';

const MAX_PROBLEMS_PER_CHECK = 100;
const ROWS_PER_SLICE = 5000n;
const IDS_PER_SLICE = 1000;

const slicesFor = (rows: bigint) => Number(rows / ROWS_PER_SLICE) + 1;

/** The checks are the parts of one, whose problems are bounded together. */
export async function problemsOf(read: Read, parts: readonly Check[]): Promise<string[]> {
  const problems: string[] = [];
  for (const part of parts) {
    if (problems.length >= MAX_PROBLEMS_PER_CHECK) break;
    const { rows } = await read(({ tx }) =>
      sql<{ problem: string }>`${part} limit ${sql.lit(MAX_PROBLEMS_PER_CHECK)}`.execute(tx),
    );
    problems.push(...rows.map((row) => row.problem));
  }
  return problems.slice(0, MAX_PROBLEMS_PER_CHECK);
}

/** Nothing below settled marks ever changes, so the slices need no common snapshot. */
async function summedUpTo(read: Read, from: Verified, to: Marks): Promise<Verified> {
  const keyOf = ([kind, companyId, currency]: AccountSum) => `${kind} ${companyId} ${currency}`;
  const sums = new Map(from.sums.map((sum) => [keyOf(sum), sum]));
  const count = BigInt(slicesFor(to.transferSeq - from.transferSeq));
  const marksAt = (slice: bigint): Marks => ({
    checkpointSeq: to.checkpointSeq,
    transferSeq: from.transferSeq + ((to.transferSeq - from.transferSeq) * slice) / count,
    entrySeq: from.entrySeq + ((to.entrySeq - from.entrySeq) * slice) / count,
  });
  for (let slice = 0n; slice < count; slice++) {
    const { rows } = await read(({ tx }) =>
      sql<{ sum: AccountSum }>`
        select json_build_array(kind, company_id, currency, sum(minor)::text) as sum
        from ${movedAfter(marksAt(slice), marksAt(slice + 1n))} as moved group by kind, company_id, currency`.execute(
        tx,
      ),
    );
    for (const { sum } of rows) {
      const [kind, companyId, currency, minor] = sum;
      const before = sums.get(keyOf(sum))?.[3] ?? 0;
      sums.set(keyOf(sum), [kind, companyId, currency, String(BigInt(before) + BigInt(minor))]);
    }
  }
  return { ...marksAt(count), sums: [...sums.values()] };
}

async function checkpointProblems(read: Read, from: Marks, to: Marks): Promise<string[]> {
  const moments = await read((context) => checkpointsAfter(context, from));
  const perSlice = Math.ceil(moments.length / slicesFor(to.transferSeq - from.transferSeq));
  for (const some of chunk(moments, Math.max(perSlice, 1)))
    if (!(await read((context) => followFromPostings(context, some))))
      return problemsOf(read, [checkpointsEqualPostings]);
  return [];
}

interface Finding {
  readonly problems: string[];
  readonly verified: Verified;
}

async function check(
  read: Read,
  from: Marks,
  verified: Verified,
  slices: readonly Records[],
): Promise<Finding> {
  const problems: string[] = [];
  const sums = sumsFrom(verified);
  for (const each of SUM_CHECKS) problems.push(...(await problemsOf(read, [each(sums)])));
  for (const each of RECORD_CHECKS) problems.push(...(await problemsOf(read, slices.map(each))));
  problems.push(...(await checkpointProblems(read, from, verified)));
  return { problems, verified };
}

async function checkAll(read: Read, summed = NOTHING_VERIFIED): Promise<Finding> {
  const marks = await read((context) => settledMarks(context, summed));
  const slices = slicesOfRecords(slicesFor(marks.transferSeq));
  return check(read, NOTHING_VERIFIED, await summedUpTo(read, summed, marks), slices);
}

/** A correction is checked against the deal that it corrects, so a change to that puts both in doubt. */
async function idsInDoubt({ tx }: ReadContext, last: Marks, changed: readonly string[]): Promise<string[]> {
  const { rows } = await sql<{ id: string }>`
    select unnest(${changed}::uuid[]) as id
    union select id from conversions where parent_id = any(${changed}::uuid[])
    union select (select cause_id from journals where id = journal_id) from transfers where seq > ${last.transferSeq}`.execute(
    tx,
  );
  return rows.map(({ id }) => id);
}

/** What has changed can only show that all is well. If it does not, the whole ledger decides. */
async function checkChanges(read: Read, changed: readonly string[]): Promise<Finding> {
  const last = await read(lastVerified);
  if (!last) return checkAll(read);
  const marks = await read((context) => settledMarks(context, last));
  const slices = chunk(await read((context) => idsInDoubt(context, last, changed)), IDS_PER_SLICE).map(
    recordsAmong,
  );
  const found = await check(read, last, await summedUpTo(read, last, marks), slices);
  return found.problems.length === 0 ? found : checkAll(read);
}

/** Trusts nothing that was verified before, and checks that too. */
export async function findAllLedgerProblems(read: Read): Promise<string[]> {
  const last = (await read(lastVerified)) ?? NOTHING_VERIFIED;
  const summed = await summedUpTo(read, NOTHING_VERIFIED, last);
  const textOf = ({ sums }: Verified) => sums.map(String).sort().join();
  const { problems } = await checkAll(read, summed);
  if (textOf(summed) === textOf(last)) return problems;
  return [
    ...problems,
    `${WRONG_CHECKPOINT} of the last day close does not have the sums of the postings before it`,
  ];
}

/** What would stop a closing. */
export const findLedgerProblems = async (read: Read) =>
  (await checkChanges(read, await read(unverifiedIds))).problems;

/** The same, for a closing that holds the books and fails if there are any. The next starts where this one ends. */
export async function verifyForClosing(context: CommandContext): Promise<string[]> {
  const { problems, verified } = await checkChanges(within(context), await takeUnverifiedIds(context));
  if (problems.length === 0) await saveVerified(context, verified);
  return problems;
}
