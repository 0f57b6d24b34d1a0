import type { Logger } from 'pino';
import type { Clock } from './clock.js';
import type { Leadership } from './cluster/leadership.js';
import type { Runner } from './commands/runner.js';
import type { Database } from './db/database.js';
import type { StorageWatch } from './db/storage-watch.js';
import type { Channel } from './feeds/channel.js';
import type { FeedSource } from './feeds/source.js';
import type { Route } from './http/route.js';
import type { JobQueue } from './jobs/job-queue.js';
import type { Job, Schedule } from './jobs/job.js';
import type { Metrics } from './metrics.js';
import type { Outbox } from './outbox/outbox.js';
import type { Answer } from './question.js';
import type { Site } from './site.js';
import type { ClockGuard } from './time/clock-guard.js';
import type { Vault } from './vault.js';

/** Something that runs for as long as the gateway does. */
export interface Service {
  start(): Promise<void> | void;
  /** Resolves once the work in hand is done. */
  idle?(): Promise<void>;
  stop(): Promise<void> | void;
}

/** All that a module gives the gateway to run. */
export interface Module {
  readonly routes?: readonly Route[];
  readonly feeds?: readonly FeedSource[];
  readonly channels?: readonly Channel[];
  readonly jobs?: readonly Job[];
  readonly schedules?: readonly Schedule[];
  /** To the questions of the platform and of modules below. */
  readonly answers?: readonly Answer[];
  readonly services?: readonly Service[];
  /** Services that run on one gateway at a time, as schedules do. Each is made anew when this gateway becomes the leader. */
  readonly duties?: readonly (() => Service)[];
}

/** For modules that work outside a single command. */
export interface Platform {
  readonly database: Database;
  readonly storage: StorageWatch;
  readonly runner: Runner;
  readonly outbox: Outbox;
  readonly jobs: JobQueue;
  readonly leadership: Leadership;
  readonly clock: Clock;
  readonly clockGuard: ClockGuard;
  readonly log: Logger;
  readonly metrics: Metrics;
  readonly site: Site;
  readonly vault: Vault;
  tenantIds(): Promise<string[]>;
}
