// Modules, the platform and adapters are wired together here and in wiring/, and nowhere else.
import type { Logger } from 'pino';
import type { Endpoint } from '#shared/contract/endpoint';
import { ENDPOINTS, FEEDS } from '#shared/contracts';
import { MIGRATIONS } from './migrations/index.js';
import { approvalsModule } from './modules/money/approvals/index.js';
import { Connections, integrationsModule } from './modules/parties/connections/index.js';
import { conversionsModule } from './modules/dealing/conversions/index.js';
import { limitsModule } from './modules/money/limits/index.js';
import { marginModule } from './modules/dealing/margin/index.js';
import { notificationsModule } from './modules/parties/notifications/index.js';
import { operationsModule, resume } from './modules/services/operations/index.js';
import { ordersModule } from './modules/dealing/orders/index.js';
import { combineSources, LiveMarket, pricingModule } from './modules/market/pricing/index.js';
import { listTenants, tenantsModule } from './modules/parties/tenants/index.js';
import { treasuryModule, type TreasuryAdapters } from './modules/dealing/hedging/index.js';
import type { Clock } from './platform/clock.js';
import { sharedThroughRedis } from './platform/cluster/index.js';
import { Runner } from './platform/commands/runner.js';
import type { Database } from './platform/db/database.js';
import { migrate } from './platform/db/migrate.js';
import { StorageWatch } from './platform/db/storage-watch.js';
import { Gateway } from './platform/gateway.js';
import { JobQueue } from './platform/jobs/job-queue.js';
import { Metrics } from './platform/metrics.js';
import type { Module, Platform } from './platform/module.js';
import { Outbox } from './platform/outbox/outbox.js';
import { Site } from './platform/site.js';
import { ClockGuard } from './platform/time/clock-guard.js';
import { Vault, type OuterKeys } from './platform/vault.js';
import { complianceModules, type ComplianceAdapters } from './wiring/compliance.js';
import { moneyInModules } from './wiring/money-in.js';
import { paymentModules, type PaymentAdapters } from './wiring/payments.js';
import { peopleModules, type PeopleAdapters } from './wiring/people.js';
import { supportModules } from './wiring/support.js';
import { cashModules, type CashAdapters } from './wiring/cash.js';
import { reportingModules } from './wiring/reporting.js';
import { optionsModule } from './modules/dealing/options/index.js';
import { creditModules } from './wiring/credit.js';
import { connectionsModules, rateSourcesOf, type MarketAdapters } from './wiring/connections.js';
import { partnersModules, reachCheck, type PartnerAdapters } from './wiring/partners.js';
import { conversionWorkflows } from './workflows/conversions.js';

/** The outside systems. Work that needs a missing one waits, or parks on the operations screen. */
export interface Adapters
  extends
    CashAdapters,
    ComplianceAdapters,
    PeopleAdapters,
    TreasuryAdapters,
    PaymentAdapters,
    PartnerAdapters,
    MarketAdapters {}

export interface GatewayOptions {
  readonly database: Database;
  readonly clock: Clock;
  readonly log: Logger;
  readonly adapters: Adapters;
  /** Where links in mail lead. */
  readonly publicUrl?: string;
  readonly secretsKeys?: OuterKeys;
  /** The database on which gateways elect their leader. Without it, this one leads. */
  readonly electionUrl?: string;
  readonly redisUrl?: string;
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
  ...limits
}: GatewayOptions): Promise<Gateway> {
  const rateSources = rateSourcesOf(adapters);
  const market = new LiveMarket(combineSources(rateSources, clock), clock);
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
  const people = peopleModules(platform, connections, adapters);
  const shared = redisUrl ? sharedThroughRedis(platform, redisUrl, rateSources) : undefined;
  const modules: Module[] = [
    shared ?? {},
    approvalsModule,
    conversionsModule,
    integrationsModule(connections, reachCheck(adapters)),
    ...people.modules,
    limitsModule,
    marginModule,
    notificationsModule(adapters.mailer),
    operationsModule(platform, market),
    ordersModule(platform, market),
    pricingModule(platform, market),
    tenantsModule(platform),
    treasuryModule(platform, adapters),
    conversionWorkflows,
    ...paymentModules(adapters),
    ...moneyInModules(adapters),
    ...supportModules(platform),
    ...complianceModules(platform, adapters),
    ...cashModules(adapters),
    ...reportingModules(platform, adapters, () => modules),
    optionsModule(platform, market),
    ...creditModules(),
    ...connectionsModules(platform, connections, market, adapters),
    ...partnersModules(platform, connections, adapters),
    ...(extra ? [extra.module(platform)] : []),
  ];
  return new Gateway(platform, {
    ...limits,
    redis: shared?.redis,
    modules,
    identity: people.identity,
    endpoints: [...ENDPOINTS, ...(extra?.endpoints ?? [])],
    feeds: FEEDS,
  });
}
