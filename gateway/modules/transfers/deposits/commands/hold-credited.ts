import { money } from '#shared/money/money';
import { SYSTEM } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import { holdCredit, holdsFor, meetRequests, moveHolds } from '../../../money/funding/index.js';
import { findLatestAlertOn } from '../../../compliance/monitoring/index.js';
import { advance, isInWallet, type Deposit } from '../deposit.js';

/** Money that is in the wallet is held while its ticket is open, and frozen once that is confirmed. The caller saves the result. */
export async function holdWhileTicketed(context: CommandContext, deposit: Deposit): Promise<Deposit> {
  const { id, companyId, currency, minor, refundedMinor } = deposit;
  const bySystem = { actor: SYSTEM, now: context.now };
  const ticket = await findLatestAlertOn(context, id);
  if (!ticket) return deposit;
  const [hold] = await holdsFor(context, id);

  if (ticket.status !== 'open' && ticket.status !== 'frozen') {
    for (const freed of await moveHolds(context, id, 'released'))
      await meetRequests(context, companyId, freed);
    return hold ? advance(deposit, 'approved', bySystem, ticket.referenceNo) : deposit;
  }
  if (!hold && !isInWallet(deposit)) return deposit;
  let next = deposit;
  if (!hold) {
    const amount = money(currency, minor - refundedMinor);
    await holdCredit(context, {
      companyId,
      ownerId: id,
      cause: { kind: 'deposit', id, step: 'credited' },
      amount,
    });
    next = advance(next, 'held', bySystem, `In the wallet, for ${ticket.referenceNo}`);
  }
  if (ticket.status === 'open' || hold?.status === 'frozen') return next;
  await moveHolds(context, id, 'frozen');
  return advance(next, 'frozen', bySystem, ticket.referenceNo);
}
