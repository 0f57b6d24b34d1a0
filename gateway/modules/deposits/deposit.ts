import { DAY_MS } from '#shared/calendar/date';
import { depositRefusals, type DepositStatus, type DepositStep } from '#shared/deposits/contract';
import type { Attachment } from '#shared/files/contract';
import type { Money } from '#shared/money/money';
import type { Occasion } from '#gateway/platform/commands/context';
import { lifecycle, takenBy, type Tracked } from '#gateway/platform/records/lifecycle';
import type { BankCredit } from '../banking/index.js';

export interface Deposit extends Tracked<DepositStatus, DepositStep>, Money {
  readonly bankReference: string | null;
  readonly payerName: string | null;
  readonly attachments: readonly Attachment[];
}

export const STAFF_ONLY_STEPS: readonly DepositStep[] = ['confirmed', 'bankReported'];

const CONFIRMERS_NEEDED = 2;
const BANK_REPORTS_WITHIN_MS = 7 * DAY_MS;

export const { can, advance } = lifecycle<Deposit>({
  announced: { from: ['pendingFund'] },
  attached: { from: ['pendingFund'] },
  confirmed: { from: ['pendingFund'] },
  bankReported: { from: ['pendingFund', 'completed'] },
  credited: { from: ['pendingFund'], to: 'completed' },
  cancelled: { from: ['pendingFund'], to: 'cancelled' },
});

/** Without the bank's word, no one employee can create money. */
export function confirm(deposit: Deposit, occasion: Occasion): Deposit {
  const confirmed = advance(deposit, 'confirmed', occasion);
  if (takenBy(deposit, 'confirmed').includes(occasion.actor.id)) throw depositRefusals.alreadyConfirmed();
  return takenBy(confirmed, 'confirmed').length < CONFIRMERS_NEEDED
    ? confirmed
    : advance(confirmed, 'credited', occasion);
}

/** While the bank may still report money that staff confirmed. After that, the same amount is a new transfer. */
export function wasLatelyCredited({ timeline }: Pick<Deposit, 'timeline'>, now: Date): boolean {
  return timeline.some(
    ({ step, at }) => step === 'credited' && now.getTime() - Date.parse(at) <= BANK_REPORTS_WITHIN_MS,
  );
}

/** A pending deposit is credited with what really arrived. One that staff have credited only gains the bank's line. */
export function attachBankLine(deposit: Deposit, credit: BankCredit, occasion: Occasion): Deposit {
  const reported = {
    ...advance(deposit, 'bankReported', occasion),
    bankReference: credit.bankReference,
    payerName: credit.payerName,
  };
  return can(reported, 'credited')
    ? { ...advance(reported, 'credited', occasion), minor: credit.amount.minor }
    : reported;
}
