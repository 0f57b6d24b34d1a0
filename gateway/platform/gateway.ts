import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Redis } from 'ioredis';
import { sql } from 'kysely';
import { nameOf, type Endpoint } from '#shared/contract/endpoint';
import type { Feed } from '#shared/contract/feed';
import { refusals } from '#shared/contract/refusal';
import type { Identity } from './actor.js';
import { Duties } from './cluster/duties.js';
import { Election, Unopposed } from './cluster/election.js';
import { FeedHub } from './feeds/feed-hub.js';
import { Sockets } from './feeds/sockets.js';
import { createApp } from './http/app.js';
import { refusalOfFault } from './http/problem.js';
import { RateLimit } from './http/rate-limit.js';
import type { Schedule } from './jobs/job.js';
import type { Module, Platform } from './module.js';
import { OperatorError } from './operator-error.js';
import { Pump } from './pump.js';

/** A `front` leaves jobs to other processes, but for the leader's. A `worker` never leads. Without a role, it does everything. */
export type Role = 'front' | 'worker';

interface Assembly {
  readonly role?: Role;
  readonly modules: readonly Module[];
  readonly endpoints: readonly Endpoint[];
  readonly feeds: readonly Feed[];
  readonly identity: Identity;
  readonly trustedProxies?: number;
  readonly requestsPerTenSeconds?: number;
  /** The database on which gateways elect their leader. Without it, this one leads. */
  readonly electionUrl?: string;
  readonly redis?: Redis;
}

const VACUUM_EVERY_MS = 10 * 60_000;
const RECOVER_EVERY_MS = 1000;
const MAX_SETTLING_ROUNDS = 100;

function requireSame(kind: string, declared: readonly string[], served: readonly string[]): void {
  const missing = declared.filter((name) => !served.includes(name));
  const extra = served.filter((name, index) => !declared.includes(name) || served.indexOf(name) !== index);
  if (missing.length > 0) throw new Error(`No handler for the ${kind} ${missing.join(', ')}`);
  if (extra.length > 0) throw new Error(`Undeclared or repeated ${kind} ${extra.join(', ')}`);
}

/** Runs a set of modules: their routes, feeds, jobs, schedules and services. */
export class Gateway {
  private readonly hub: FeedHub;
  private readonly pumps: Pump[] = [];
  private readonly duties: Duties;
  private readonly election: Election | Unopposed;
  private listening: { server: Server; sockets: Sockets } | undefined;
  private ready = false;

  constructor(
    readonly platform: Platform,
    private readonly assembly: Assembly,
  ) {
    requireSame(
      'endpoint',
      assembly.endpoints.map(nameOf),
      this.all('routes').map((route) => nameOf(route.endpoint)),
    );
    requireSame(
      'feed',
      assembly.feeds.map((feed) => feed.name),
      this.all('feeds').map((source) => source.feed.name),
    );
    for (const answer of this.all('answers')) answer.register();
    for (const job of this.all('jobs')) platform.jobs.register(job);
    this.hub = new FeedHub(platform.database, platform.log);
    this.duties = new Duties(this.all('duties'), platform, () => this.wakeSchedules());
    this.election = assembly.electionUrl
      ? new Election(assembly.electionUrl, this.duties, platform.log)
      : new Unopposed(this.duties, platform.log);

    const { metrics, outbox, database } = platform;
    metrics.gauge('leader', 'Whether this gateway leads', () => Number(this.isLeading));
    metrics.gauge('outbox_lag', 'Commits that this gateway has yet to deliver', () =>
      outbox.lag(database.owner),
    );
    metrics.gauge('sockets', 'Signed-in sockets', () => this.listening?.sockets.count ?? 0);
    metrics.gauge(
      'socket_backlog',
      'Packets waiting to be written to sockets',
      () => this.listening?.sockets.backlog ?? 0,
    );
  }

  get isLeading(): boolean {
    return this.platform.leadership.isLeading;
  }

  /** Follows the outbox and starts the modules' services. Jobs and schedules wait for `startWorkers` or `settle`. */
  async start(): Promise<void> {
    const { outbox, runner, jobs, clockGuard } = this.platform;
    await clockGuard.start();
    outbox.commits$.subscribe((commits) => {
      this.listening?.sockets.notice(commits);
      this.hub.notice(commits);
      jobs.notice(commits);
    });
    runner.committed$.subscribe(() => outbox.wake());
    await outbox.start();
    for (const service of this.all('services')) await service.start();
    if (this.assembly.role !== 'worker') {
      await this.election.start();
      clockGuard.changes$.subscribe(() => void this.election.reconsider().then(() => this.wakeSchedules()));
    }
    this.ready = true;
  }

  startWorkers(): void {
    const { jobs, runner, database, storage } = this.platform;
    jobs.startWorkers(runner, { leadersOnly: this.assembly.role === 'front' });
    this.every(RECOVER_EVERY_MS, () => storage.recover());
    for (const schedule of this.all('schedules'))
      this.every(schedule.everyMs, async () => {
        if (this.isLeading) await this.runSchedule(schedule, await this.platform.tenantIds());
      });
    if (!database.pool.embedded) return;
    // The embedded database has no autovacuum.
    this.every(VACUUM_EVERY_MS, async () => void (await sql`vacuum analyze`.execute(database.owner)));
  }

  /** Returns the address that it serves. */
  async listen(host: string, port: number): Promise<string> {
    const { runner, log, clock, metrics } = this.platform;
    const { identity, trustedProxies = 0, requestsPerTenSeconds, redis } = this.assembly;
    const services = { identity, runner, log, rateLimit: new RateLimit(requestsPerTenSeconds, redis) };
    const channels = [
      ...this.all('feeds').map((source) => this.hub.channelOf(source)),
      ...this.all('channels'),
    ];

    const server = createServer(
      createApp({
        ...services,
        metrics,
        trustedProxies,
        routes: this.all('routes'),
        requireReady: () => this.requireReady(),
      }),
    );
    server.keepAliveTimeout = 65_000;
    await once(server.listen(port, host), 'listening').catch((error: Error) => {
      throw new OperatorError(
        `Cannot listen on ${host}:${port} (${error.message}). Choose another PORT or HOST.`,
      );
    });
    const sockets = new Sockets(server, clock, {
      ...services,
      channels: new Map(channels.map((each) => [each.name, each])),
    });
    this.listening = { server, sockets };
    const url = `http://${host.includes(':') ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`;
    this.platform.site.listeningAt = url;
    return url;
  }

  /** Does all pending background work now, for callers that run no workers: tests and the demo's history. */
  async settle(): Promise<void> {
    const { outbox, jobs, runner } = this.platform;
    this.listening?.sockets.closeExpired();
    for (let round = 0; round < MAX_SETTLING_ROUNDS; round++) {
      await outbox.catchUp();
      for (const service of this.all('services')) await service.idle?.();
      await this.duties.idle();
      if (await jobs.drain(runner)) continue;
      await outbox.catchUp();
      return this.hub.idle();
    }
    throw new Error('Reactions keep causing one another');
  }

  /** For one tenant, or else for all. */
  async runSchedules(tenantId?: string): Promise<void> {
    const tenantIds = tenantId ? [] : await this.platform.tenantIds();
    for (const schedule of this.all('schedules'))
      await (tenantId ? this.runFor(tenantId, schedule) : this.runSchedule(schedule, tenantIds));
  }

  /** Finishes the requests and jobs in hand. The database stays open. */
  async stop(): Promise<void> {
    this.ready = false;
    if (this.listening) {
      const { server, sockets } = this.listening;
      const closeIdle = setInterval(() => server.closeIdleConnections(), 50);
      const giveUp = setTimeout(() => server.closeAllConnections(), 3000);
      await sockets.close();
      clearInterval(closeIdle);
      clearTimeout(giveUp);
    }
    await Promise.all(this.pumps.map((pump) => pump.stop()));
    await this.platform.clockGuard.stop();
    await this.election.stop();
    for (const service of this.all('services').toReversed()) await service.stop();
    await this.platform.jobs.stop();
    await this.platform.outbox.stop();
    await this.hub.idle();
  }

  private all<Part extends keyof Module>(part: Part): NonNullable<Module[Part]>[number][] {
    return this.assembly.modules.flatMap((module): NonNullable<Module[Part]>[number][] => [
      ...(module[part] ?? []),
    ]);
  }

  private every(periodMs: number, work: () => Promise<void>): void {
    const pump = new Pump(work, (err) => this.platform.log.error({ err }, 'Periodic work failed'));
    this.pumps.push(pump);
    pump.pollEvery(periodMs);
  }

  private wakeSchedules(): void {
    for (const pump of this.pumps) pump.wake();
  }

  /** No schedule runs while the clock is in doubt or nothing can be saved. Each catches up afterwards. */
  private async runFor(tenantId: string, schedule: Schedule): Promise<void> {
    const { runner, clockGuard, storage } = this.platform;
    if (!clockGuard.doubt && !clockGuard.isSettling && !storage.fault) await schedule.run(runner, tenantId);
  }

  /** One tenant's failure does not keep the others waiting. */
  private async runSchedule(schedule: Schedule, tenantIds: readonly string[]): Promise<void> {
    const failures: unknown[] = [];
    for (const tenantId of tenantIds) {
      await this.runFor(tenantId, schedule).catch((error: unknown) => failures.push(error));
    }
    if (failures.length > 0) throw new AggregateError(failures, `The schedule "${schedule.name}" failed`);
  }

  private async requireReady(): Promise<void> {
    const { storage } = this.platform;
    const isThere =
      this.ready &&
      (await storage.check().then(
        () => true,
        () => false,
      ));
    if (storage.fault) throw refusalOfFault(storage.fault);
    if (!isThere) throw refusals.notReady();
  }
}
