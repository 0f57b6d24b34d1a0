import type { Expression } from 'kysely';
import type { CommandContext } from '../commands/context.js';

/** Takes the parked jobs that meet a condition off the list. The caller starts their work again. */
export async function unpark(context: CommandContext, condition: Expression<boolean>) {
  const parked = await context.tx
    .deleteFrom('parkedJobs')
    .where(condition)
    .returning(['id', 'job', 'event'])
    .execute();
  for (const { id, ...before } of parked)
    context.changed({ type: 'job.retried', id, staffOnly: true, before });
  return parked.map(({ job, event }) => ({ job, event }));
}
