import { z } from 'zod';
import { endpoint } from '../../../contract/endpoint.js';
import { feed, filterOf, listEndpoint } from '../../../contract/feed.js';
import { byId } from '../../../contract/fields.js';
import { defineRefusals } from '../../../contract/refusal.js';
import { moment } from '../../../contract/reply.js';

export const parkedJobsFeed = feed({
  name: 'parkedJobs',
  access: ['SYSTEM-SETTING.GLOBAL:read'],
  filter: filterOf({}),
  row: z.object({
    id: z.string(),
    job: z.string(),
    subject: z.string(),
    error: z.string(),
    creationTime: moment,
  }),
});

export const listParkedJobs = listEndpoint(
  parkedJobsFeed,
  'application/jobs/parked',
  'Background work that kept failing',
);

export const retryJob = endpoint({
  method: 'PUT',
  path: 'application/jobs/retry/{id}',
  summary: 'Run a parked job again',
  access: ['SYSTEM-SETTING.GLOBAL:update'],
  params: byId,
  reply: z.null(),
});

export const getHealth = endpoint({
  method: 'GET',
  path: 'application/health',
  summary: 'How the gateway that answers is doing',
  access: parkedJobsFeed.access,
  reply: z.object({
    isLeader: z.boolean(),
    tickAgeSeconds: z.number().nullable(),
    outboxLag: z.number(),
    sockets: z.number(),
    socketBacklog: z.number(),
    /** The mean since it started. */
    commandMs: z.number().nullable(),
    parkedJobs: z.number(),
  }),
});

export const DOUBT_REASONS = ['jumped', 'behind', 'longStop', 'database'] as const;
export type DoubtReason = (typeof DOUBT_REASONS)[number];

export function describeSpan(ms: number): string {
  const minutes = Math.round(Math.abs(ms) / 60_000);
  if (minutes < 120) return `${minutes} minutes`;
  return minutes < 47.5 * 60 ? `${Math.round(minutes / 60)} hours` : `${Math.round(minutes / 1440)} days`;
}

export function describeDoubt(reason: DoubtReason, aheadMs: number): string {
  const span = describeSpan(aheadMs);
  return {
    jumped: `The clock has jumped ${span} ${aheadMs > 0 ? 'forward' : 'back'}.`,
    behind: `The clock is ${span} earlier than when a gateway last ran.`,
    longStop: `By this clock, no gateway has run for ${span}.`,
    database: `The clock is ${span} ${aheadMs > 0 ? 'ahead of' : 'behind'} the database server's.`,
  }[reason];
}

export const operationsRefusals = defineRefusals({
  clockNotInDoubt: {
    status: 409,
    text: ["This gateway's clock is not in doubt.", '此网关的时钟没有疑问。'],
  },
  timeDiffers: {
    status: 409,
    text: ["The gateway's clock says {{time}}. Check it again.", '网关时钟显示 {{time}}，请重新核对。'],
    field: 'time',
  },
  booksFarAhead: {
    status: 422,
    text: [
      'The books hold journals on {{days}} days after this time, so it cannot be right. Correct the clock.',
      '账簿中有 {{days}} 天的分录晚于此时间，因此时间有误，请校正时钟。',
    ],
  },
});

export const getStatus = endpoint({
  method: 'GET',
  path: 'application/status',
  summary: 'Whether the clock, the storage or a queue is stopping the work of the gateway that answers',
  access: parkedJobsFeed.access,
  reply: z.object({
    time: moment,
    clockDoubt: z
      .object({
        reason: z.enum(DOUBT_REASONS),
        /** Negative when the clock is behind the evidence. */
        aheadSeconds: z.number(),
        isYoursToConfirm: z.boolean(),
        /** What the books hold after `time`. Confirming it redates the journals and reopens the days. */
        later: z.object({ journals: z.number(), closedDays: z.number() }),
      })
      .nullable(),
    databaseAheadSeconds: z.number().nullable(),
    writeFault: z.enum(['diskFull', 'readOnly']).nullable(),
    /** Null when they cannot be counted. */
    waitingJobs: z.number().nullable(),
    /** Since the gateway started. */
    queueFailures: z.number(),
    failingQueues: z.array(z.object({ queue: z.string(), error: z.string() })),
  }),
});

export const confirmTime = endpoint({
  method: 'POST',
  path: 'application/clock/confirm',
  summary:
    "As the operator, say that a doubted clock is right. `time` must be within 15 minutes of the gateway's",
  access: retryJob.access,
  body: z.object({ time: z.iso.datetime({ offset: true }) }),
  reply: z.null(),
  refusals: Object.values(operationsRefusals),
});

export const requeueWork = endpoint({
  method: 'POST',
  path: 'application/jobs/requeue',
  summary: 'Queue again the work of every record that waits for a job which no longer exists',
  access: retryJob.access,
  reply: z.object({ queued: z.number() }),
});
