import { z } from 'zod';
import { endpoint } from '../contract/endpoint.js';
import { feed, filterOf, listEndpoint } from '../contract/feed.js';
import { byId } from '../contract/fields.js';
import { moment } from '../contract/reply.js';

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
