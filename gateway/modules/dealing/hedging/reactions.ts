import { firstValueFrom, from, timeout } from 'rxjs';
import { SYSTEM } from '#gateway/platform/actor';
import type { ReadContext } from '#gateway/platform/commands/context';
import type { Runner } from '#gateway/platform/commands/runner';
import { reaction, sweep, type Job, type Schedule } from '#gateway/platform/jobs/job';
import type { Platform } from '#gateway/platform/module';
import { todayOf } from '../../parties/tenants/index.js';
import { autoCover } from './commands/auto-cover.js';
import { recordExecution, settleCover } from './commands/record-execution.js';
import { orderOf, type Cover } from './cover.js';
import type { Execution, LiquidityProvider } from './liquidity.js';
import { BATCH_TO_ASSESS } from './trades.js';

const ANSWER_WITHIN_MS = 10_000;
/** An order that timed out may still be on its way, so a provider that has not heard of it is not believed at once. */
const NEVER_ARRIVED_AFTER_MS = 60_000;
const MAX_ENQUIRIES = 200;

const inTime = <Answer>(call: Promise<Answer>) => firstValueFrom(from(call).pipe(timeout(ANSWER_WITHIN_MS)));

function record(runner: Runner, tenantId: string, cover: Cover, execution: Execution): Promise<void> {
  return runner.runAsSystem(tenantId, 'record cover execution', (context) =>
    recordExecution(context, cover.id, execution),
  );
}

function sendCover({ log }: Platform, provider: LiquidityProvider | undefined): Job {
  return {
    name: 'send cover to provider',
    queue: 'provider',
    on: ['cover.sending'],
    async perform(runner, tenantId, { id }) {
      const cover = await runner.read(tenantId, SYSTEM, ({ tx }) =>
        tx.selectFrom('covers').selectAll().where('id', '=', id).executeTakeFirstOrThrow(),
      );
      if (cover.status !== 'sending') return;
      if (!provider) throw new Error('No liquidity provider is connected.');

      let execution: Execution = { kind: 'working' };
      try {
        // An attempt before a crash may have reached the provider, so ask before sending.
        execution =
          (await inTime(provider.enquire(tenantId, cover.referenceNo))) ??
          (await inTime(provider.place(tenantId, orderOf(cover))));
      } catch (err) {
        log.warn({ err, cover: cover.referenceNo }, 'A liquidity provider did not answer');
      }
      await record(runner, tenantId, cover, execution);
    },
  };
}

/** An unanswered order is never sent again: the desk has been told, and may have covered by other means. */
function askAfterCovers({ clock, log }: Platform, provider: LiquidityProvider): Schedule {
  return {
    name: 'ask after unanswered covers',
    everyMs: 3000,
    async run(runner, tenantId) {
      const covers = await runner.read(tenantId, SYSTEM, ({ tx }) =>
        tx
          .selectFrom('covers')
          .selectAll()
          .where('status', '=', 'unanswered')
          .orderBy('seq')
          .limit(MAX_ENQUIRIES)
          .execute(),
      );
      for (const cover of covers) {
        let execution: Execution | undefined;
        try {
          execution = await inTime(provider.enquire(tenantId, cover.referenceNo));
        } catch (err) {
          return log.debug({ err }, 'The liquidity provider is still silent');
        }
        if (clock.now().getTime() - cover.createdAt.getTime() >= NEVER_ARRIVED_AFTER_MS)
          execution ??= { kind: 'rejected', reason: 'The provider never received it' };
        if (execution && execution.kind !== 'working') await record(runner, tenantId, cover, execution);
      }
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

export function coverJobs(platform: Platform, provider: LiquidityProvider | undefined): Job[] {
  return [
    reaction('cover back to back', [BATCH_TO_ASSESS], (context, id) => autoCover(context, provider, id)),
    sendCover(platform, provider),
  ];
}

export function coverSchedules(platform: Platform, provider: LiquidityProvider | undefined): Schedule[] {
  return [
    sweep('settle covers', 60_000, dueCovers, settleCover),
    ...(provider ? [askAfterCovers(platform, provider)] : []),
  ];
}
