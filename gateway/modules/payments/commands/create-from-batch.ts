import type { CommandContext } from '#gateway/platform/commands/context';
import type { Tracked } from '#gateway/platform/records/lifecycle';
import { carveHold } from '../../funding/index.js';
import { audMinorOf } from '../../limits/index.js';
import { tenantOf } from '../../tenants/index.js';
import { draftOf, markFunded, type Order } from '../draft.js';
import { authorisersNeededFor, totalOf, type Payment } from '../payment.js';
import { payments } from '../store.js';

type Source = Tracked & Pick<Payment, 'createdById' | 'createdBy'>;

/** The batch has passed the limits and holds the money. Who created and approved it did so for each of its payments. */
export async function createFromBatch(
  context: CommandContext,
  batch: Source,
  order: Order & { holdId: string },
): Promise<Payment> {
  const { settings, timeZone } = await tenantOf(context);
  const { id: batchId, createdById, createdBy } = batch;
  const authorisersNeeded = authorisersNeededFor(audMinorOf(context, order), settings);
  const timeline = batch.timeline.flatMap(({ step, ...entry }) =>
    step === 'created' || step === 'approved' ? ({ ...entry, step } as const) : [],
  );
  const payment = {
    ...draftOf(
      order,
      { conversionId: null, batchId, authorisersNeeded, createdById, createdBy },
      context.now,
    ),
    timeline,
  };
  await carveHold(context, order.holdId, {
    ownerKind: 'payment',
    ownerId: payment.id,
    minor: totalOf(payment).minor,
  });
  return payments.insert(context, markFunded(payment, timeZone, context));
}
