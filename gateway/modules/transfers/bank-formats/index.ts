import type { CalendarDate } from '#shared/calendar/date';
import type { PayerDetails } from '#shared/modules/transfers/bank-accounts/fields';
import type { Money } from '#shared/money/money';
import type { BankInstruction } from './instruction.js';

export { ABA_MAX_MINOR, abaMisfitOf, writeAba, type AbaItem } from './aba.js';
export type { BankInstruction, Payer } from './instruction.js';
export { groupIdOf, groupOf, pain001MisfitOf, writePain001 } from './pain-001.js';
export type { ReportedStatus } from './pain-002.js';
export { isReasonCode, reasonInWords } from './reasons.js';
export { pain001LacksOf } from './scheme.js';
export { isLegible, type Misfit } from './text.js';

export type BankAnswer = { readonly accepted: true } | { readonly accepted: false; readonly reason: string };

/** The `payerName` of a credit for which the bank gives none. */
export const UNNAMED_PAYER = 'Not given';

export interface BankCredit {
  /** The bank's own identifier of the statement line. */
  readonly bankReference: string;
  readonly amount: Money;
  readonly payerName: string;
  /** What the payer wrote on the transfer. */
  readonly paymentReference: string;
  /** Where it came from, if the bank says. */
  readonly payerAccount?: { readonly bankCode: string; readonly accountNumber: string };
  /** The virtual account's number, or the PayID, to which it was sent. */
  readonly creditedTo?: string;
  readonly payerDetails?: PayerDetails;
  /** The capital account that it reached, and when, if a statement tells of it. */
  readonly accountId?: string;
  readonly valueDate?: CalendarDate;
}

export type BankNotice =
  | { readonly kind: 'completed'; readonly reference: string }
  | { readonly kind: 'failed'; readonly reference: string; readonly reason: string }
  | { readonly kind: 'returned'; readonly reference: string; readonly reason: string; readonly amount: Money }
  | ({ readonly kind: 'credit' } & BankCredit);

/** What a bank adapter implements. A call that throws has an unknown outcome, never a failed one. */
export interface Bank {
  send(tenantId: string, instruction: BankInstruction): Promise<BankAnswer>;
  /** The answer that the bank gave to this reference, or undefined if it never received it. */
  enquire(tenantId: string, reference: string): Promise<BankAnswer | undefined>;
  /** Oldest first. A notice is offered again until it is acknowledged. */
  notices(tenantId: string): Promise<{ id: string; notice: BankNotice }[]>;
  acknowledge(tenantId: string, noticeId: string): Promise<void>;
}
