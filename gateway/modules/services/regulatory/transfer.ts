import { addDays, type CalendarDate } from '#shared/calendar/date';
import type { IsOpen } from '#shared/calendar/value-date';
import { refusals } from '#shared/contract/refusal';
import type { Money } from '#shared/money/money';
import {
  DETAIL_NAMES,
  fieldOf,
  partyIn,
  ROLES,
  type DetailField,
  type TransferDetails,
} from '#shared/modules/services/regulatory/details';
import type { Regime } from '#shared/modules/compliance/due-diligence/regime';
import {
  regulatoryRefusals,
  type TransferKind,
  type TransferStatus,
  type TransferStep,
} from '#shared/modules/services/regulatory/transfer';
import type { Occasion } from '#gateway/platform/commands/context';
import { timelineEntry, type TimelineEntry } from '#gateway/platform/records/lifecycle';
import { placeOf, streetOf } from './address.js';

/** One movement of money at the bank, and what the regulator has been told of it. */
export interface Transfer extends Money {
  readonly id: string;
  readonly regime: Regime;
  readonly kind: TransferKind;
  readonly sourceId: string | null;
  readonly referenceNo: string;
  readonly direction: 'in' | 'out';
  readonly crossBorder: boolean;
  /** It is due, and counts as cross-border, until an officer or the bank says which it is. */
  readonly originUnknown: boolean;
  readonly baseMinor: bigint | null;
  readonly movedOn: CalendarDate;
  readonly details: Partial<TransferDetails>;
  readonly status: TransferStatus;
  readonly exclusion: string | null;
  readonly dueOn: CalendarDate;
  /** Business days from `countedOn` to `dueOn`. */
  readonly daysLeft: number;
  readonly countedOn: CalendarDate;
  readonly reportId: string | null;
  readonly correctsReceiptNo: string | null;
  readonly timeline: readonly TimelineEntry<TransferStep>[];
  /** When its journal was posted. */
  readonly createdAt: Date;
}

const ALWAYS: DetailField[] = ['payerName', 'payerCountry', 'payeeName', 'payeeCountry', 'payeeAccount'];

/** Our own client is the payer of money going out, and the payee of money coming in. */
const REQUIRED: Record<Transfer['direction'], DetailField[]> = {
  out: [...ALWAYS, 'payerAddress', 'payerAccount', 'payeeBank'],
  in: [...ALWAYS, 'payeeAddress', 'payerBank'],
};

export function missingFrom({ direction, details }: Pick<Transfer, 'direction' | 'details'>): DetailField[] {
  const identity: DetailField[] =
    direction === 'out' && details.payerType === 'individual' ? ['payerBirthDate', 'payerIdNumber'] : [];
  return [...REQUIRED[direction], ...identity].filter((field) => !details[field]);
}

/** On the due date it is 0, and each business day after counts down from there. A weekend after it is already -1. */
export function businessDaysUntil(isOpen: IsOpen, today: CalendarDate, dueOn: CalendarDate): number {
  const [from, to] = today <= dueOn ? [today, dueOn] : [dueOn, today];
  let days = 0;
  for (let date = addDays(from, 1); date <= to; date = addDays(date, 1)) if (isOpen(date)) days++;
  return today <= dueOn ? days : -Math.max(1, days);
}

export function withStep(
  transfer: Transfer,
  step: TransferStep,
  occasion: Occasion,
  note: string | null,
  changes: Partial<Transfer>,
): Transfer {
  return { ...transfer, ...changes, timeline: [...transfer.timeline, timelineEntry(step, occasion, note)] };
}

export const isPrepared = ({ status, reportId }: Transfer) => status === 'due' && reportId !== null;

export function requireFree(transfer: Transfer, statuses: readonly TransferStatus[]): void {
  const reference = transfer.referenceNo;
  if (!statuses.includes(transfer.status)) throw refusals.wrongStatus({ reference });
  if (isPrepared(transfer)) throw regulatoryRefusals.inPreparedReport({ reference });
}

export const otherRoleIn = ({ direction }: Pick<Transfer, 'direction'>) =>
  direction === 'in' ? 'payer' : 'payee';

/** A whole address follows a change to its city, state or postcode. */
function withChanges(details: Partial<TransferDetails>, changes: Partial<TransferDetails>) {
  const next = { ...details, ...changes };
  for (const role of ROLES) {
    const [before, after] = [partyIn(details, role), partyIn(next, role)];
    const hasMoved = (['city', 'state', 'postcode'] as const).some((part) => before[part] !== after[part]);
    if (hasMoved && before.address === after.address) {
      const street = streetOf({ ...after, address: streetOf(before) });
      next[fieldOf(role, 'address')] = placeOf({ ...after, address: street }).address;
    }
  }
  return next;
}

export function amend(
  transfer: Transfer,
  changes: Partial<TransferDetails>,
  occasion: Occasion,
  reason: string,
): Transfer {
  requireFree(transfer, ['due', 'reported']);
  const changed = (Object.keys(changes) as DetailField[]).filter(
    (field) => changes[field] !== (transfer.details[field] ?? ''),
  );
  if (changed.length === 0) throw regulatoryRefusals.nothingChanged();
  const note = `${changed.map((field) => DETAIL_NAMES[field]).join(', ')}: ${reason}`;
  return withStep(transfer, transfer.status === 'due' ? 'amended' : 'corrected', occasion, note, {
    details: withChanges(transfer.details, changes),
  });
}

export function exclude(transfer: Transfer, occasion: Occasion, reason: string): Transfer {
  requireFree(transfer, ['due']);
  // The regulator already has it, so it cannot become unreported.
  if (transfer.correctsReceiptNo !== null) throw refusals.wrongStatus({ reference: transfer.referenceNo });
  return withStep(transfer, 'excluded', occasion, reason, {
    status: 'excluded',
    exclusion: reason,
    crossBorder: transfer.crossBorder && !transfer.originUnknown,
    originUnknown: false,
  });
}

export function include(transfer: Transfer, occasion: Occasion, reason: string): Transfer {
  requireFree(transfer, ['excluded']);
  return withStep(transfer, 'included', occasion, reason, {
    status: 'due',
    exclusion: null,
    crossBorder: true,
  });
}
