import { dateIn } from '#shared/calendar/zone';
import { pairOf } from '#shared/money/pair';
import {
  getReferenceRates,
  pushForwardPoints,
  pushTicks,
  rateSourceRefusals,
} from '#shared/modules/market/rate-sources/contract';
import { read, unauthenticated, type Wire } from '#gateway/platform/http/route';
import type { Module, Platform } from '#gateway/platform/module';
import { causeOf } from '#gateway/platform/operator-error';
import { Pump } from '#gateway/platform/pump';
import type { Connections } from '../../parties/connections/index.js';
import type { LiveMarket } from '../pricing/index.js';
import { tenantOf } from '../../parties/tenants/index.js';
import { Health } from './health.js';
import { takePoints } from './points.js';
import type { RatePusher } from './pushed.js';
import {
  referenceDayOn,
  referenceMarket,
  referenceRateOf,
  saveDays,
  type ReferenceFile,
} from './reference.js';

export { Health } from './health.js';
export { pushersOf } from './pushed.js';
export { fixingTimeOf, referenceDays, referenceRateOf } from './reference.js';
export type { ReferenceDay, ReferenceFile } from './reference.js';

const RETRY_AFTER_MS = 5 * 60_000;
const SILENT_AFTER_MS = 60_000;

export interface RateSourceAdapters {
  readonly ratePushers?: readonly RatePusher[];
  readonly referenceRates?: readonly ReferenceFile[];
}

const fixingDay = (now: Date) => dateIn('Europe/Berlin', now);

const referenceRoute = read(getReferenceRates, async (context, { query }) => {
  const { baseCurrency } = await tenantOf(context);
  const found = await referenceDayOn(context.tx, query.date ?? fixingDay(context.now));
  if (!found) return { date: null, rates: [] };
  const rates = Object.entries(found.perEuro).map(([currencyCode, perEuro]) => {
    const pair = pairOf(currencyCode, baseCurrency);
    const rate = currencyCode === baseCurrency ? undefined : referenceRateOf(found, pair);
    return { currencyCode, perEuro, currencyPair: rate ? pair : null, rate: rate ?? null };
  });
  return { date: found.day, rates };
});

export function rateSourcesModule(
  platform: Platform,
  connections: Connections,
  market: LiveMarket,
  { ratePushers = [], referenceRates = [] }: RateSourceAdapters,
): Module {
  const { clock, database } = platform;
  const health = new Health(platform, connections, {
    kind: 'rates',
    label: 'Rate source',
    description:
      'Pushed prices and daily reference rates. Every tenant shares them, so the operator sets them up.',
  });
  const startedAtMs = clock.now().getTime();
  const dueAtMs = new Map<ReferenceFile, number>();

  async function loadReference(): Promise<void> {
    const latest = await referenceDayOn(database.owner, fixingDay(clock.now()));
    market.reference = latest && referenceMarket(latest, clock);
  }

  platform.clockGuard.changes$.subscribe(() => dueAtMs.clear());

  /** It is run for each tenant, and the first finds the work. */
  async function watchSources(): Promise<void> {
    const nowMs = clock.now().getTime();
    for (const { name, newestMs } of ratePushers) {
      if (nowMs - (newestMs ?? startedAtMs) >= SILENT_AFTER_MS)
        health.report(name, 'No usable price has come for a minute');
      else if (newestMs !== undefined) health.report(name);
    }

    for (const file of referenceRates.filter((each) => (dueAtMs.get(each) ?? 0) <= nowMs)) {
      dueAtMs.set(file, nowMs + RETRY_AFTER_MS);
      try {
        await saveDays(database.owner, await file.fetch());
        dueAtMs.set(file, nowMs + file.everyMs);
        health.report(file.name);
      } catch (error) {
        health.report(file.name, `The rates were not loaded: ${causeOf(error)}`);
      }
      await loadReference();
    }
  }

  function pusherOn(wire: Wire): RatePusher {
    const token = wire.header('Authorization')?.replace(/^Bearer /i, '') ?? '';
    const pusher = ratePushers.find((each) => each.holds(token));
    if (!pusher) throw rateSourceRefusals.unknownRateSource();
    return pusher;
  }

  // Only the leader fetches them.
  const reload = new Pump(loadReference, (err) =>
    platform.log.warn({ err }, 'Reference rates could not be read'),
  );
  const service = {
    async start() {
      reload.pollEvery(RETRY_AFTER_MS);
      await reload.idle();
    },
    idle: () => health.idle(),
    stop: () => reload.stop().then(() => health.idle()),
  };

  return {
    services: [service],
    schedules: [{ name: 'watch rate sources', everyMs: 30_000, run: watchSources }],
    routes: [
      referenceRoute,
      unauthenticated(pushTicks, (_, { body }, wire) =>
        pusherOn(wire).take(body.ticks, clock.now().getTime()),
      ),
      unauthenticated(pushForwardPoints, (_, { body }, wire) => {
        pusherOn(wire);
        return takePoints(platform, market, body.points);
      }),
    ],
  };
}
