import { sql } from 'kysely';
import { requeueWork } from '#shared/modules/services/operations/contract';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { command } from '#gateway/platform/http/route';
import type { JobQueue } from '#gateway/platform/jobs/job-queue';
import type { Module, Platform } from '#gateway/platform/module';
import { WAITS, type Wait, type Waiting } from './waits.js';

type Stranded = Waiting & { readonly job: string };

async function strandedIn(context: ReadContext, wait: Wait): Promise<Stranded[]> {
  const { job, orAnyOf = [] } = wait;
  const waiting = await wait.find(context);
  if (waiting.length === 0) return [];
  // After the records, so that even without a snapshot no job that still exists is missed, and queued beside itself.
  const { rows: work } = await sql<{ job: string; id: string }>`
    select job, jsonb_array_elements_text(coalesce(event -> 'ids', jsonb_build_array(event -> 'id'))) as id
    from (select job, event from jobs union all select job, event from parked_jobs) as work
    where job = any(${[job, ...orAnyOf]})`.execute(context.tx);
  if (work.some((each) => orAnyOf.includes(each.job))) return [];

  // A record can wait under several ids, and a job for any of them moves it on.
  const queuedIds = new Set(work.map(({ id }) => id));
  const byRecord = new Map(waiting.map((each) => [each.record, { ...each, job }]));
  for (const { id, record } of waiting) if (queuedIds.has(id)) byRecord.delete(record);
  return [...byRecord.values()];
}

/**
 * The records that wait for a job which is neither queued, running nor parked. A job commits with the state that needs
 * it, and goes only after that state has, so in one snapshot there are none on a healthy system.
 */
export async function findStranded(context: ReadContext): Promise<Stranded[]> {
  const found: Stranded[][] = [];
  for (const wait of WAITS) found.push(await strandedIn(context, wait));
  return found.flat();
}

/** It does not say which work, since that could tell a reader what compliance is doing. */
export const describeStranded = ({ record }: Stranded) =>
  `${record} waits for background work that is neither queued, running nor parked`;

async function requeue(context: CommandContext, jobs: JobQueue): Promise<number> {
  const { tx, tenantId } = context;
  await sql`select pg_advisory_xact_lock(hashtextextended(${`requeue ${tenantId}`}, 0))`.execute(tx);
  const stranded = await findStranded(context);
  const type = 'job.requeued';
  const work = new Map(stranded.map(({ job, id }) => [job + id, { job, event: { type, id } }]));
  await jobs.enqueue(tx, [...work.values()]);
  const after = { records: stranded.map(({ record }) => record) };
  if (stranded.length > 0) context.changed({ type, id: tenantId, staffOnly: true, after });
  return stranded.length;
}

export const strandedWork = ({ jobs }: Platform): Module => ({
  routes: [command(requeueWork, async (context) => ({ queued: await requeue(context, jobs) }))],
});
