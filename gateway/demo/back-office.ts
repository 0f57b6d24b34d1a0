import { getCompany } from '../modules/parties/clients/index.js';
import { confirmDeposit, getDeposit } from '../modules/transfers/deposits/index.js';
import { decideAlert, isRejectable } from '../modules/compliance/monitoring/index.js';
import { cancelOrder, getOrder, handleOrder, isFillable } from '../modules/dealing/orders/index.js';
import { authorisePayment, getPayment, isReadyToRelease } from '../modules/transfers/payments/index.js';
import { takenBy } from '../platform/records/lifecycle.js';
import type { Stage } from './stage.js';

/** Whose work the simulated staff take on, and how long they leave it in the queue for a visitor to do first. */
export interface Shift {
  readonly companyIds: readonly string[];
  readonly patienceMs: number;
}

const ORDER_LIFE_MS = 5 * 86_400_000;

async function waiting(
  stage: Stage,
  { companyIds, patienceMs }: Shift,
  table: 'deposits' | 'payments' | 'orders' | 'alerts',
  status: string,
) {
  return stage.read(async ({ tx, now }) => {
    const records = await tx
      .selectFrom(table)
      .select(['id', 'companyId', 'referenceNo', 'status', 'timeline', 'createdAt'])
      .where('status', '=', status as never)
      .where('companyId', 'in', companyIds)
      .orderBy('seq')
      .execute();
    return records.filter(
      ({ timeline }) => now.getTime() - Date.parse(timeline.at(-1)?.at ?? '') >= patienceMs,
    );
  });
}

/** Each waiting item moves on by one person's step. */
export async function workQueues(stage: Stage, shift: Shift): Promise<void> {
  const first = await stage.user('settlement');
  const nextOfficer = (done: readonly (string | null)[]) =>
    done.includes(first.id) ? 'settlement2' : 'settlement';

  for (const deposit of await waiting(stage, shift, 'deposits', 'pendingFund')) {
    await stage.as(nextOfficer(takenBy(deposit, 'confirmed')), async (context) => {
      const { method, arrivedMinor } = await getDeposit(context, deposit.id);
      if (method !== 'wireTransfer' || arrivedMinor !== null) return;
      const { currency, ...confirmed } = await confirmDeposit(context, deposit.id, { separateMoney: true });
      if (confirmed.arrivedMinor === null) return;
      // They saw it arrive at the bank.
      const { name: payerName } = await getCompany(context, deposit.companyId);
      await stage.sandbox.bank.credit(context.tx, {
        amount: { currency, minor: confirmed.arrivedMinor },
        payerName,
        paymentReference: deposit.referenceNo,
      });
    });
  }
  for (const payment of await waiting(stage, shift, 'payments', 'awaitingAuthorisation')) {
    await stage.as(nextOfficer(takenBy(payment, 'authorised')), async (context) => {
      if (!isReadyToRelease(await getPayment(context, payment.id)))
        await authorisePayment(context, payment.id);
    });
  }
  for (const order of await waiting(stage, shift, 'orders', 'triggered')) {
    await stage.as('dealer', async (context) => {
      const action = isFillable(await getOrder(context, order.id), context.market) ? 'fill' : 'putBack';
      await handleOrder(context, order.id, { action });
    });
  }
  for (const order of await waiting(stage, { ...shift, patienceMs: ORDER_LIFE_MS }, 'orders', 'open')) {
    await stage.as('dealer', (context) => cancelOrder(context, order.id, { reason: 'Cancelled by phone' }));
  }
}

export async function rejectAlerts(stage: Stage, shift: Shift): Promise<void> {
  for (const alert of await waiting(stage, shift, 'alerts', 'open')) {
    if (!(await stage.read((context) => isRejectable(context, alert.id)))) continue;
    const comment = 'The client could not show that this is a different person.';
    await stage.as('compliance', (context) => decideAlert(context, alert.id, { action: 'reject', comment }));
  }
}
