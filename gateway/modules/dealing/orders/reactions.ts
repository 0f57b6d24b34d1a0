import { Refusal } from '#shared/contract/refusal';
import { SYSTEM } from '#gateway/platform/actor';
import type { ReadContext } from '#gateway/platform/commands/context';
import { idsOf, sweep, type Job } from '#gateway/platform/jobs/job';
import { DEBT_PAID } from '../../money/funding/index.js';
import { tenantOf } from '../../parties/tenants/index.js';
import { expireOrder } from './commands/cancel.js';
import { fillIfSmall } from './commands/fill.js';
import { TRIGGERS_AT_ONCE } from './trigger-watch.js';

const EXPIRE_EVERY_MS = 10_000;

/** In priority order, so that the wallet pays for P1 first. */
async function fillCandidates(context: ReadContext, companyId: string | undefined) {
  if (!companyId || (await tenantOf(context)).settings.autoFillUpToAud === null) return [];
  return context.tx
    .selectFrom('orders')
    .select('id')
    .where('companyId', '=', companyId)
    .where('status', '=', 'triggered')
    .orderBy('priority')
    .orderBy('seq')
    .execute();
}

/** An order that was refused at its crossing fills later only if the market still allows, or a debt would buy an option. */
const autoFill: Job = {
  name: 'fill small orders',
  queue: 'orders',
  on: ['order.triggered', 'company.activated', DEBT_PAID],
  setSize: TRIGGERS_AT_ONCE,
  async perform(runner, tenantId, event) {
    const [{ ownerId }, crossed] = [event, new Set(idsOf(event))];
    for (const { id } of await runner.read(tenantId, SYSTEM, (context) => fillCandidates(context, ownerId))) {
      await runner
        .runAsSystem(tenantId, autoFill.name, (context) => fillIfSmall(context, id, crossed.has(id)))
        .catch((error: unknown) => {
          // A halt, a debt or a stopped company leaves the order with the dealer, who has been told of it.
          if (!(error instanceof Refusal)) throw error;
        });
    }
  },
};

async function pastExpiry({ tx, now }: ReadContext): Promise<string[]> {
  const rows = await tx
    .selectFrom('orders')
    .select('id')
    .where('status', 'in', ['pendingApproval', 'open'])
    .where('expiresAt', '<=', now)
    .execute();
  return rows.map((row) => row.id);
}

export const jobs = [autoFill];
export const schedules = [sweep('expire orders', EXPIRE_EVERY_MS, pastExpiry, expireOrder)];
