import os from 'node:os';
import type { Subscription } from 'rxjs';
import { confirmTime, describeDoubt } from '#shared/modules/services/operations/contract';
import { tenantRefusals } from '#shared/modules/parties/tenants/administration';
import { confidential, type Route } from '#gateway/platform/http/route';
import type { Platform, Service } from '#gateway/platform/module';
import { Pump } from '#gateway/platform/pump';
import { usersWith } from '../../parties/identity/index.js';
import { notify } from '../../parties/notifications/index.js';

/** Every tenant shares the clock, so only the operator, which is the first, can vouch for it. */
export function confirmingTime(platform: Platform): Route {
  return confidential(confirmTime, async ({ actor }, { body }) => {
    if ((await platform.tenantIds())[0] !== actor.tenantId) throw tenantRefusals.operatorOnly();
    await platform.clockGuard.confirm(actor, new Date(body.time));
    return null;
  });
}

/** Tells those who can confirm the time, by mail too, since a wrong clock may keep them from signing in. */
export function tellingOfDoubt(platform: Platform): Service {
  const { clockGuard, runner, log } = platform;
  let subscription: Subscription | undefined;

  async function tell(): Promise<void> {
    const [operatorId] = await platform.tenantIds();
    const { doubt } = clockGuard;
    if (!doubt || !operatorId) return;
    await runner.atAnyTime.runAsSystem(operatorId, 'doubt the clock', async (context) =>
      notify(context, await usersWith(context, confirmTime.access[0], null), {
        text: 'The gateway on {{host}} has stopped work until its clock is corrected or confirmed. {{cause}}',
        values: { host: os.hostname(), cause: describeDoubt(doubt.reason, doubt.aheadMs) },
        link: { kind: 'operations', id: '00000000-0000-0000-0000-000000000000' },
        urgent: true,
        byMail: true,
      }),
    );
  }

  const pump = new Pump(tell, (err) => log.error({ err }, 'The operator could not be told about the clock'));
  return {
    start() {
      subscription = clockGuard.changes$.subscribe(() => pump.wake());
      if (clockGuard.doubt) pump.wake();
    },
    idle: () => pump.idle(),
    stop() {
      subscription?.unsubscribe();
      return pump.stop();
    },
  };
}
