import { sql } from 'kysely';
import { refusals } from '#shared/contract/refusal';
import { listParkedJobs, parkedJobsFeed, retryJob } from '#shared/modules/services/operations/contract';
import type { CommandContext } from '#gateway/platform/commands/context';
import { feedSource } from '#gateway/platform/feeds/source';
import { command, readList } from '#gateway/platform/http/route';
import type { JobQueue } from '#gateway/platform/jobs/job-queue';
import { unpark } from '#gateway/platform/jobs/parked';
import type { Module, Platform } from '#gateway/platform/module';
import type { LiveMarket } from '../../market/pricing/index.js';
import { confirmingTime, tellingOfDoubt } from './clock.js';
import { health } from './health.js';
import { pruning } from './prune.js';
import { status } from './status.js';

export { resume } from './resume.js';

const parkedJobRows = feedSource({
  feed: parkedJobsFeed,
  scope: 'tenant',
  topics: ['job'],
  query: (tx) => tx.selectFrom('parkedJobs').selectAll(),
  present: (parked) => ({
    ...parked,
    subject: `${parked.event.type} ${parked.event.id}`,
    creationTime: parked.createdAt.toISOString(),
  }),
});

async function retry(context: CommandContext, jobs: JobQueue, id: string): Promise<null> {
  const parked = await unpark(context, sql`id = ${id}`);
  if (parked.length === 0) throw refusals.notFound();
  await jobs.enqueue(context.tx, parked);
  return null;
}

export function operationsModule(platform: Platform, market: LiveMarket): Module {
  const { jobs } = platform;
  return {
    schedules: [pruning(platform)],
    services: [tellingOfDoubt(platform)],
    feeds: [parkedJobRows],
    routes: [
      health(platform, market),
      status(platform),
      confirmingTime(platform),
      readList(parkedJobRows, listParkedJobs),
      command(retryJob, (context, { params }) => retry(context, jobs, params.id)),
    ],
  };
}
