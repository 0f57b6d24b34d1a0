import { groupBy } from 'es-toolkit/array';
import type { PaymentPurpose } from '#shared/modules/transfers/payments/contract';
import type { CommandContext } from '#gateway/platform/commands/context';
import type { Tracked } from '#gateway/platform/records/lifecycle';
import { carveHold } from '../../../money/funding/index.js';
import type { Order } from '../carried.js';
import { draftOf, markFunded } from '../draft.js';
import { totalOf, type Payment } from '../payment.js';
import { Planner } from '../planner.js';
import { payments } from '../store.js';

type Source = Tracked & Pick<Payment, 'createdById' | 'createdBy'>;
type Item = Order & { readonly purpose: PaymentPurpose; readonly holdId: string; readonly feeMinor: bigint };

/** The batch has passed the limits, fixed the fee and holds the money. Who created and approved it did so for each of its payments. */
export async function createFromBatch(
  context: CommandContext,
  batch: Source,
  items: readonly Item[],
): Promise<Payment[]> {
  const { id: batchId, companyId, createdById, createdBy } = batch;
  const planner = await Planner.forRouting(context, companyId);
  const timeline = batch.timeline.flatMap(({ step, ...entry }) =>
    step === 'created' || step === 'approved' ? ({ ...entry, step } as const) : [],
  );
  const made = items.map((item) => {
    const plan = planner.plan(item, item.purpose.reason);
    const draft = draftOf(plan, { companyId, batchId, createdById, createdBy }, context.now);
    return {
      holdId: item.holdId,
      payment: markFunded({ ...draft, feeMinor: item.feeMinor, timeline }, planner, context),
    };
  });
  for (const [holdId, own] of Object.entries(groupBy(made, (each) => each.holdId)))
    await carveHold(
      context,
      holdId,
      own.map(({ payment }) => ({
        ownerKind: 'payment',
        ownerId: payment.id,
        minor: totalOf(payment).minor,
      })),
    );
  const funded = made.map(({ payment }) => payment);
  await payments.insertAll(context, funded);
  return funded;
}
