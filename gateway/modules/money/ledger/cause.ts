import type { CalendarDate } from '#shared/calendar/date';

/**
 * The business fact that a journal records: a step of the record `id`. The database accepts each cause once, so
 * a step that can recur has a `turn`, which is the same whenever the same fact is posted.
 */
export type Cause = { readonly id: string } & Readonly<
  | { kind: 'bankCredit'; step: 'suspense' | 'duplicate' | 'reversed' }
  | { kind: 'cashTransfer'; step: 'posted' }
  | { kind: 'conversion'; step: 'settled' | 'restated' | 'charged' | 'earned' }
  | { kind: 'conversion'; step: 'marginTaken' | 'marginCarried' | 'marginReleased' }
  | { kind: 'conversion'; step: 'voided' | 'reclaimed' | 'error' }
  | { kind: 'cover'; step: 'settled' }
  | { kind: 'deposit'; step: 'credited' | 'adjusted' | 'dishonoured' }
  | { kind: 'funding'; step: 'available' | 'reserved' | 'frozen' }
  | { kind: 'goodwill'; step: 'credited' }
  | { kind: 'loan'; step: 'drawn' | 'refunded' }
  | { kind: 'manualJournal'; step: 'posted' | 'reversed' }
  | { kind: 'option'; step: 'premium' | 'premiumReturned' | 'closedOut' | 'marginTaken' | 'marginReleased' }
  | { kind: 'option'; step: 'premiumMargin' | 'premiumReturnedMargin' | 'closeOutMargin' }
  | { kind: 'payment'; step: 'completed' | 'returned' }
  | { kind: 'reconciliation'; step: 'difference' | 'reversed' | 'moved' | 'movedBack' }
  | { kind: 'refund'; step: 'returned' }
  // The turn is the length of the record's timeline.
  | { kind: 'deposit' | 'marginCall'; turn: number }
  | { kind: 'loan'; step: 'repaid'; turn: number }
  | { kind: 'bankCredit'; step: 'explained' | 'reopened'; turn: number }
  // The turn counts from 1. A first completion or settlement has none.
  | { kind: 'payment'; step: 'completed' | 'reversed'; turn: number }
  | { kind: 'cover'; step: 'settled' | 'reversed'; turn: number }
  | {
      kind: 'receivable' | 'loan';
      step: 'provided' | 'writtenOff' | 'writtenBack' | 'recovered';
      turn: number;
    }
  | { kind: 'conversion'; step: 'error'; turn: number }
  // Money that left and came back, or the reverse, with nothing posted. The turn is the attempt.
  | { kind: 'payment' | 'refund' | 'deposit'; step: 'unpaid'; turn: number }
  // The turn is the amount then held, or then still owed.
  | { kind: 'funding'; step: 'reserved'; turn: bigint }
  | { kind: 'receivable'; turn: bigint }
  // The turn is the day accrued to, or the line of the file.
  | { kind: 'loan'; step: 'accrued'; turn: CalendarDate }
  | { kind: 'moveIn'; turn: number }
  | { kind: 'moveIn'; step: 'debt'; turn: number }
  // The id is the closing's, and the turn is the day.
  | { kind: 'dayEnd'; step: 'reversed' | 'revalued' | 'realised'; turn: CalendarDate }
>;

export type CauseKind = Cause['kind'];
export type StepOf<Kind extends CauseKind> = Extract<Cause, { kind: Kind; step: string }>['step'];

/** A cause in a row. An absent step or turn is empty, since a unique index would let nulls repeat. */
export interface CauseColumns {
  readonly causeKind: CauseKind;
  readonly causeId: string;
  readonly causeStep: StepOf<CauseKind> | '';
  readonly causeTurn: string;
}

/** What sort of fact it is, whichever the record. */
export type CauseSort = Pick<CauseColumns, 'causeKind' | 'causeStep'>;

export function causeColumns(cause: Cause): CauseColumns {
  return {
    causeKind: cause.kind,
    causeId: cause.id,
    causeStep: 'step' in cause ? cause.step : '',
    causeTurn: 'turn' in cause ? String(cause.turn) : '',
  };
}

/** How the audit log and reports name a journal to people, such as `deposit:<id>:credited`. Nothing reads it back. */
export function journalName({ causeKind, causeId, causeStep, causeTurn }: CauseColumns): string {
  return [causeKind, causeId, causeStep, causeTurn].filter(Boolean).join(':');
}
