import { sql } from 'kysely';
import { firstValueFrom, from, timeout } from 'rxjs';
import { SYSTEM } from '#gateway/platform/actor';
import type { ReadContext } from '#gateway/platform/commands/context';
import type { Runner } from '#gateway/platform/commands/runner';
import { reaction, sweep, type Job, type Schedule } from '#gateway/platform/jobs/job';
import type { Platform } from '#gateway/platform/module';
import { todayOf } from '../../parties/tenants/index.js';
import { autoCover } from './commands/auto-cover.js';
import { recordExecution, settleCover } from './commands/record-execution.js';
import { recordOrTryNext, routeCover } from './commands/route-cover.js';
import { orderOf, type Cover } from './cover.js';
import type { Execution, Liquidity, LiquidityProvider } from './liquidity.js';
import { isSameName, listConnectedProviders } from './providers.js';
import { BATCH_TO_ASSESS } from './trades.js';

const ANSWER_WITHIN_MS = 10_000;
/** An order that timed out may still be on its way, so a provider that has not heard of it is not believed at once. */
const NEVER_ARRIVED_AFTER_MS = 60_000;
const NEVER_RECEIVED: Execution = { kind: 'rejected', reason: 'The provider never received it' };
const MAX_ENQUIRIES = 200;

const inTime = <Answer>(call: Promise<Answer>) => firstValueFrom(from(call).pipe(timeout(ANSWER_WITHIN_MS)));

const providerOf = (providers: readonly LiquidityProvider[], { providerName }: Cover) =>
  providers.find(({ name }) => isSameName(name, providerName));

function sendCover({ log }: Platform, liquidity: Liquidity | undefined): Job {
  return {
    name: 'send cover to provider',
    queue: 'provider',
    on: ['cover.sending'],
    async perform(runner, tenantId, { id }) {
      const providers = liquidity?.providersOf(tenantId) ?? [];
      const cover = await runner.runAsSystem(tenantId, 'route cover', (context) =>
        routeCover(context, providers, id),
      );
      if (cover.status !== 'sending') return;

      // With its provider gone, nothing can be said of an order that may have reached it.
      const provider = providerOf(providers, cover);
      let execution: Execution = { kind: 'working' };
      try {
        // An attempt before a crash may have reached the provider, so ask before sending.
        if (provider)
          execution =
            (await inTime(provider.enquire(cover.referenceNo))) ??
            (await inTime(provider.place(orderOf(cover))));
      } catch (err) {
        log.warn({ err, cover: cover.referenceNo }, 'A liquidity provider did not answer');
      }
      await runner.runAsSystem(tenantId, 'record cover execution', (context) =>
        recordOrTryNext(context, providers, id, execution),
      );
    },
  };
}

/** An unanswered order is never sent again: the desk has been told, and may have covered by other means. */
function askAfterCovers({ clock, log }: Platform, liquidity: Liquidity): Schedule {
  async function askAfter(runner: Runner, tenantId: string, provider: LiquidityProvider): Promise<void> {
    const covers = await runner.read(tenantId, SYSTEM, ({ tx }) =>
      tx
        .selectFrom('covers')
        .selectAll()
        .where('status', '=', 'unanswered')
        .where(sql<boolean>`lower(provider_name) = lower(${provider.name})`)
        .orderBy('seq')
        .limit(MAX_ENQUIRIES)
        .execute(),
    );
    for (const cover of covers) {
      let answer: Execution | undefined;
      try {
        answer = await inTime(provider.enquire(cover.referenceNo));
      } catch (err) {
        return log.debug({ err, provider: provider.name }, 'A liquidity provider is still silent');
      }
      const isLost = clock.now().getTime() - cover.createdAt.getTime() >= NEVER_ARRIVED_AFTER_MS;
      const execution = answer ?? (isLost ? NEVER_RECEIVED : undefined);
      if (execution && execution.kind !== 'working')
        await runner.runAsSystem(tenantId, 'record cover execution', (context) =>
          recordExecution(context, cover.id, execution),
        );
    }
  }
  return {
    name: 'ask after unanswered covers',
    everyMs: 3000,
    async run(runner, tenantId) {
      for (const provider of liquidity.providersOf(tenantId)) await askAfter(runner, tenantId, provider);
    },
  };
}

async function dueCovers(context: ReadContext): Promise<string[]> {
  const today = await todayOf(context);
  const rows = await context.tx
    .selectFrom('covers')
    .select('id')
    .where('settled', '=', false)
    .where('baseMinor', '<>', 0n)
    .where('valueDate', '<=', today)
    .execute();
  return rows.map((row) => row.id);
}

export function coverJobs(platform: Platform, liquidity: Liquidity | undefined): Job[] {
  return [
    reaction(
      'cover back to back',
      [BATCH_TO_ASSESS],
      (context, id) => autoCover(context, liquidity, id),
      'covers',
    ),
    sendCover(platform, liquidity),
  ];
}

export function coverSchedules(platform: Platform, liquidity: Liquidity | undefined): Schedule[] {
  return [
    sweep('settle covers', 60_000, dueCovers, settleCover),
    ...(liquidity ? [askAfterCovers(platform, liquidity), listConnectedProviders(liquidity)] : []),
  ];
}
