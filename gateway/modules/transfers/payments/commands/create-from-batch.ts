import type { PaymentPurpose } from '#shared/modules/transfers/payments/contract';
import type { CommandContext } from '#gateway/platform/commands/context';
import type { Tracked } from '#gateway/platform/records/lifecycle';
import { carveHold } from '../../../money/funding/index.js';
import type { Order } from '../carried.js';
import { draftOf, markFunded } from '../draft.js';
import { totalOf, type Payment } from '../payment.js';
import type { Planner } from '../planner.js';
import { payments } from '../store.js';

type Source = Tracked & Pick<Payment, 'createdById' | 'createdBy'>;
type Item = Order & { readonly purpose: PaymentPurpose; readonly holdId: string; readonly feeMinor: bigint };

/** The batch has passed the limits, fixed the fee and holds the money. Who created and approved it did so for each of its payments. */
export async function createFromBatch(
  context: CommandContext,
  planner: Planner,
  batch: Source,
  item: Item,
): Promise<Payment> {
  const { id: batchId, companyId, createdById, createdBy } = batch;
  const timeline = batch.timeline.flatMap(({ step, ...entry }) =>
    step === 'created' || step === 'approved' ? ({ ...entry, step } as const) : [],
  );
  const draft = draftOf(
    planner.plan(item, item.purpose.reason),
    { companyId, batchId, createdById, createdBy },
    context.now,
  );
  const payment = { ...draft, feeMinor: item.feeMinor, timeline };
  await carveHold(context, item.holdId, {
    ownerKind: 'payment',
    ownerId: payment.id,
    minor: totalOf(payment).minor,
  });
  return payments.insert(context, markFunded(payment, planner, context));
}
