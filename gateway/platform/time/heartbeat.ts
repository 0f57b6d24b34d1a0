// The one row in which an installation's gateways keep what they know of the time.
import { sql } from 'kysely';
import type { DoubtReason } from '#shared/modules/services/operations/contract';
import type { Sql } from '../db/tables.js';
import { PROBATION_MS, type Evidence, type Reading } from './judge.js';

declare module '#gateway/platform/db/tables' {
  interface Tables {
    heartbeat: {
      seenAt: Date | null;
      bootId: string | null;
      uptimeMs: bigint;
      doubtedAt: Date | null;
      doubtReason: DoubtReason | null;
      leaptFrom: Date | null;
      leaptTo: Date | null;
      revision: number;
    };
  }
}

export type Stored = Pick<Evidence, 'heartbeat' | 'jumpedToMs' | 'leaptFromMs' | 'isDemo'> & {
  /** It rises when the time is confirmed or corrected, which outdates what each gateway remembers. */
  readonly revision: number;
  readonly wasInDoubt: boolean;
};

/** Until a gateway has run, the audit log tells when the database was last used. The demo's is made on a clock of its own. */
const LAST_AUDITED = sql<Date | null>`case when seen_at is null then (
  select max((select at from audit_log where tenant_id = tenants.id order by seq desc limit 1)) from tenants where not simulated) end`;

export async function readHeartbeat(owner: Sql): Promise<Stored> {
  const {
    seenAt,
    auditedAt,
    bootId,
    uptimeMs,
    doubtedAt,
    doubtReason,
    leaptFrom,
    leaptTo,
    isDemo,
    revision,
  } = await owner
    .selectFrom('heartbeat')
    .selectAll()
    .select([
      LAST_AUDITED.as('auditedAt'),
      sql<boolean>`not exists (select from tenants where not simulated)`.as('isDemo'),
    ])
    .executeTakeFirstOrThrow();
  const wallMs = (seenAt ?? auditedAt)?.getTime();
  const isOnProbation =
    leaptTo !== null && wallMs !== undefined && wallMs <= leaptTo.getTime() + PROBATION_MS;
  return {
    heartbeat: wallMs === undefined ? undefined : { wallMs, bootId, uptimeMs: Number(uptimeMs) },
    wasInDoubt: doubtReason !== null,
    jumpedToMs: doubtReason === 'jumped' ? doubtedAt?.getTime() : undefined,
    leaptFromMs: isOnProbation ? (leaptFrom?.getTime() ?? -Infinity) : undefined,
    isDemo,
    revision,
  };
}

const columnsOf = ({ wallMs, bootId, uptimeMs }: Reading) => ({
  seenAt: new Date(wallMs),
  bootId,
  uptimeMs: BigInt(uptimeMs),
  doubtedAt: null,
  doubtReason: null,
});

export async function beat(owner: Sql, stored: Stored, now: Reading, hasLeapt: boolean): Promise<void> {
  const columns = columnsOf(now);
  const leaptFrom = stored.heartbeat ? new Date(stored.heartbeat.wallMs) : null;
  await owner
    .updateTable('heartbeat')
    .set({ ...columns, ...(hasLeapt && { leaptFrom, leaptTo: columns.seenAt }) })
    .where('revision', '=', stored.revision)
    .execute();
}

/** It also keeps what the audit log said, before anything is audited at the doubted time. */
export async function recordDoubt(owner: Sql, { wallMs }: Reading, doubtReason: DoubtReason): Promise<void> {
  await owner
    .updateTable('heartbeat')
    .set({ seenAt: sql`coalesce(seen_at, ${LAST_AUDITED})`, doubtedAt: new Date(wallMs), doubtReason })
    .execute();
}

/** Starts again from this reading. False if another gateway has just done so. */
export async function restartHeartbeat(tx: Sql, { revision }: Stored, now: Reading): Promise<boolean> {
  const { numUpdatedRows } = await tx
    .updateTable('heartbeat')
    .set({ ...columnsOf(now), leaptFrom: null, leaptTo: null, revision: revision + 1 })
    .where('revision', '=', revision)
    .executeTakeFirst();
  return numUpdatedRows === 1n;
}
