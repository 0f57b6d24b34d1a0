import { concatMap, Subscription } from 'rxjs';
import type { Health } from '#gateway/modules/market/rate-sources/index';
import { alertOfDispute } from '#gateway/modules/dealing/hedging/index';
import type { Module, Platform } from '#gateway/platform/module';
import { answers } from './numbers.js';
import type { FixSession } from './session.js';

/** Runs the sessions, and tells the integrations screen and the desk how they fare. */
export function superviseFix(
  { runner, log }: Platform,
  health: Health,
  sessions: readonly FixSession[],
): Module {
  const watching = new Subscription();
  // Every tenant deals on a session's prices, but its orders concern one.
  const report = ({ settings }: FixSession, problem?: string) =>
    health.report(settings.name, problem, settings.pairs.length > 0 ? undefined : settings.tenant);

  function watch(session: FixSession): void {
    const provider = session.settings.name;
    watching.add(session.isUp$.subscribe((isUp) => isUp && report(session)));
    watching.add(session.problems$.subscribe((problem) => report(session, problem)));
    const alerts$ = session.disputes$.pipe(
      concatMap(({ tenantId, ...values }) => {
        health.report(provider, `Check ${values.reference} with the provider: ${values.problem}`, tenantId);
        return runner
          .runAsSystem(tenantId, 'query a FIX report', (context) =>
            alertOfDispute(context, { ...values, provider }),
          )
          .catch((err: unknown) =>
            log.error({ err, ...values }, 'The desk could not be told of a FIX report'),
          );
      }),
    );
    watching.add(alerts$.subscribe());
  }

  const watcher = {
    async start() {
      sessions.forEach(watch);
      await Promise.all(sessions.map((session) => session.prepare()));
    },
    idle: () => health.idle(),
    stop() {
      watching.unsubscribe();
      return health.idle();
    },
  };
  const confirm = () =>
    Promise.resolve(sessions.filter((each) => each.isInStep).forEach((each) => report(each)));
  return {
    answers,
    services: [watcher],
    duties: sessions.map((session) => () => session),
    schedules: [{ name: 'confirm FIX sessions', everyMs: 60_000, run: confirm }],
  };
}
