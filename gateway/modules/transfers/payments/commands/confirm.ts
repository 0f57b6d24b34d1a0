import { paymentRefusals } from '#shared/modules/transfers/payments/contract';
import { refusals } from '#shared/contract/refusal';
import type { CommandContext } from '#gateway/platform/commands/context';
import { advance, type Payment } from '../payment.js';
import { payments } from '../store.js';
import { fund } from './fund.js';

type Booking = NonNullable<Payment['sendMoney']>;

/** `pay` starts the funding, and gives the deposit that it announced, if any. */
export async function confirmBooking(
  context: CommandContext,
  id: string,
  expectedVersion: number | undefined,
  pay: (booking: Booking, payment: Payment) => Promise<string | null>,
): Promise<Payment> {
  const payment = await payments.lock(context, id, expectedVersion);
  const { sendMoney, confirmBy } = payment;
  if (!sendMoney || !confirmBy) throw refusals.wrongStatus({ reference: payment.referenceNo });
  if (context.now >= confirmBy) throw paymentRefusals.confirmationLapsed();
  const confirmed = advance(payment, 'confirmed', context);
  const depositId = await pay(sendMoney, payment);
  return payments.update(
    context,
    payment,
    await fund(context, { ...confirmed, confirmBy: null, sendMoney: { ...sendMoney, depositId } }),
  );
}
