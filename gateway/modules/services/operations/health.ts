import { getHealth } from '#shared/modules/services/operations/contract';
import type { ReadContext } from '#gateway/platform/commands/context';
import { read, type Route } from '#gateway/platform/http/route';
import type { Platform } from '#gateway/platform/module';
import type { LiveMarket } from '../../market/pricing/index.js';

const finite = (value: number) => (Number.isFinite(value) ? value : null);

export function health({ metrics, database, outbox, clock }: Platform, market: LiveMarket): Route {
  let lastTickMs = -Infinity;
  market.prices$.subscribe(({ atMs }) => {
    lastTickMs = Math.min(Math.max(lastTickMs, atMs), clock.now().getTime());
  });
  metrics.gauge(
    'tick_age_seconds',
    'Since any pair last ticked',
    () => (clock.now().getTime() - lastTickMs) / 1000,
  );

  const parkedIn = async ({ tx }: Pick<ReadContext, 'tx'>) =>
    Number(
      (
        await tx
          .selectFrom('parkedJobs')
          .select((each) => each.fn.countAll().as('count'))
          .executeTakeFirstOrThrow()
      ).count,
    );
  metrics.gauge('parked_jobs', 'Background work that kept failing, in all tenants', () =>
    parkedIn({ tx: database.owner }),
  );

  return read(getHealth, async (context) => {
    const { count, seconds } = await metrics.commands();
    return {
      isLeader: (await metrics.valueOf('leader')) === 1,
      tickAgeSeconds: finite(await metrics.valueOf('tick_age_seconds')),
      outboxLag: await outbox.lag(context.tx),
      sockets: await metrics.valueOf('sockets'),
      socketBacklog: await metrics.valueOf('socket_backlog'),
      commandMs: finite((seconds / count) * 1000),
      parkedJobs: await parkedIn(context),
    };
  });
}
