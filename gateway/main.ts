// Modules, the platform and adapters are wired together here and in wiring/, and nowhere else.
import type { Logger } from 'pino';
import type { Endpoint } from '#shared/contract/endpoint';
import { ENDPOINTS, FEEDS } from '#shared/contracts';
import { MIGRATIONS } from './migrations/index.js';
import { LiveMarket } from './modules/market/pricing/index.js';
import { Connections } from './modules/parties/connections/index.js';
import { listTenants } from './modules/parties/tenants/index.js';
import { acceptingKeys } from './modules/services/client-api/index.js';
import { resume } from './modules/services/operations/index.js';
import type { Clock } from './platform/clock.js';
import { sharedThroughRedis } from './platform/cluster/index.js';
import { Runner } from './platform/commands/runner.js';
import type { Database } from './platform/db/database.js';
import { migrate } from './platform/db/migrate.js';
import { StorageWatch } from './platform/db/storage-watch.js';
import { Gateway, type Role } from './platform/gateway.js';
import { JobQueue } from './platform/jobs/job-queue.js';
import { Metrics } from './platform/metrics.js';
import type { Module, Platform } from './platform/module.js';
import { Outbox } from './platform/outbox/outbox.js';
import { Site } from './platform/site.js';
import { ClockGuard } from './platform/time/clock-guard.js';
import { Vault, type OuterKeys } from './platform/vault.js';
import { complianceModules, type ComplianceAdapters } from './wiring/compliance.js';
import { dealingModules, type DealingAdapters } from './wiring/dealing.js';
import { marketModules, rateSourcesOf, type MarketAdapters } from './wiring/market.js';
import { moneyModules } from './wiring/money.js';
import { partyModules, type PartyAdapters } from './wiring/parties.js';
import { reportModules } from './wiring/reports.js';
import { serviceModules, type ServiceAdapters } from './wiring/services.js';
import { transferModules, type TransferAdapters } from './wiring/transfers.js';

/** The outside systems. Work that needs a missing one waits, or parks on the operations screen. */
interface Adapters
  extends
    PartyAdapters,
    MarketAdapters,
    ComplianceAdapters,
    DealingAdapters,
    TransferAdapters,
    ServiceAdapters {}

export interface GatewayOptions {
  readonly database: Database;
  readonly clock: Clock;
  readonly log: Logger;
  readonly adapters: Adapters;
  readonly role?: Role;
  /** Where links in mail lead. */
  readonly publicUrl?: string;
  readonly secretsKeys?: OuterKeys;
  /** The database on which gateways elect their leader. Without it, this one leads. */
  readonly electionUrl?: string;
  readonly redisUrl?: string;
  /** For how long the market is kept second by second. Without it, it is not recorded. */
  readonly marketRecordDays?: number;
  readonly trustedProxies?: number;
  readonly requestsPerTenSeconds?: number;
  /** The demo's control panel. */
  readonly extra?: { readonly endpoints: readonly Endpoint[]; module(platform: Platform): Module };
}

/** Brings the schema up to date, and returns the names of the migrations that it applied. */
export async function prepareDatabase(database: Database): Promise<string[]> {
  const applied = await migrate(database, MIGRATIONS);
  await database.confine();
  return applied;
}

export async function createGateway({
  database,
  clock,
  log,
  adapters,
  extra,
  publicUrl,
  secretsKeys,
  redisUrl,
  marketRecordDays,
  ...limits
}: GatewayOptions): Promise<Gateway> {
  const rateSources = rateSourcesOf(adapters);
  const market = new LiveMarket(rateSources, clock);
  const storage = new StorageWatch(database, log);
  const clockGuard = new ClockGuard(clock, database, log, resume);
  const jobs = new JobQueue(database, log, storage, clockGuard);
  const platform: Platform = {
    database,
    storage,
    clock,
    clockGuard,
    log,
    jobs,
    leadership: { isLeading: false },
    metrics: new Metrics(),
    site: new Site(publicUrl),
    vault: await Vault.load(database.owner, secretsKeys),
    runner: new Runner(database, clock, market, (tx, events) => jobs.enqueueFor(tx, events), clockGuard),
    outbox: new Outbox(database, log),
    tenantIds: async () => (await listTenants(database.owner)).map((tenant) => tenant.id),
  };

  const connections = new Connections(platform);
  const parties = partyModules(platform, connections, adapters);
  const shared = redisUrl ? sharedThroughRedis(platform, redisUrl, rateSources) : undefined;
  const modules: Module[] = [
    shared ?? {},
    ...parties.modules,
    ...moneyModules(),
    // Services start in this order, and those that watch prices must not miss the first.
    ...dealingModules(platform, market, adapters),
    ...marketModules(platform, connections, market, adapters, marketRecordDays),
    ...complianceModules(platform, adapters),
    ...transferModules(platform, connections, adapters),
    ...serviceModules(platform, connections, market, adapters),
    ...reportModules(platform, adapters, () => modules),
    { services: limits.role === 'worker' ? [{ start: () => market.warm(), stop: () => undefined }] : [] },
    ...(extra ? [extra.module(platform)] : []),
  ];
  return new Gateway(platform, {
    ...limits,
    redis: shared?.redis,
    modules,
    identity: acceptingKeys(platform, parties.identity),
    endpoints: [...ENDPOINTS, ...(extra?.endpoints ?? [])],
    feeds: FEEDS,
  });
}
