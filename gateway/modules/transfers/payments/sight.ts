// What each reader may know of a payment's way through compliance.
import { sql, type RawBuilder } from 'kysely';
import { sees, sightOf, type Sight } from '#shared/access/sight';
import { refusals } from '#shared/contract/refusal';
import {
  SYSTEM_PROCESSING,
  type ClientPaymentStatus,
  type PaymentStatus,
} from '#shared/modules/transfers/payments/contract';
import type { Actor } from '#gateway/platform/actor';
import type { SightOfStep } from '#gateway/platform/records/lifecycle';
import { can, type Payment } from './payment.js';

const COMPLIANCE_STEPS = ['screened', 'held', 'passed', 'frozen', 'unfrozen'];
/** A hold voids authorisations and prevents these, so their coming and going would show it. */
const SETTLEMENT_STEPS = ['authorised', 'keptForDebt', 'rerouted', 'stopped'];

export const sightOfStep: SightOfStep = ({ step, byKind }) => {
  if (COMPLIANCE_STEPS.includes(step) || (step === 'stopped' && byKind === 'system')) return 'compliance';
  return SETTLEMENT_STEPS.includes(step) ? 'settlement' : undefined;
};

export type SeenStatus = PaymentStatus | ClientPaymentStatus;

/** Both what a reader is shown of a row of `table`, and what its filters match. */
export function paymentStatusSeen(sight: Sight, table = 'payments'): RawBuilder<SeenStatus> {
  const [status, timeline] = [sql.ref(`${table}.status`), sql.ref(`${table}.timeline`)];
  if (sight === 'compliance') return sql`${status}`;
  if (sight === 'settlement') return sql`case ${status} when 'held' then 'screening' else ${status} end`;
  return sql`case
    when ${status} in (${sql.join(SYSTEM_PROCESSING.map((each) => sql.lit(each)))}) then 'systemProcessing'
    when ${status} = 'rejected' and ${timeline} @> '[{"step": "stopped"}]' then 'failed'
    else ${status} end`;
}

const AS_ONE = {
  systemProcessing: SYSTEM_PROCESSING,
  screening: [],
  held: [],
  awaitingAuthorisation: [],
  rejected: [],
};
const STORED_AS: Record<Sight, Readonly<Record<string, readonly string[]>>> = {
  client: AS_ONE,
  staff: AS_ONE,
  settlement: { screening: ['screening', 'held'], held: [] },
  compliance: {},
};

/** In terms of the stored status, whose frequencies the planner knows. */
export function hasStatusSeen(sight: Sight, statuses: readonly string[]) {
  const stored = statuses.flatMap((status) => STORED_AS[sight][status] ?? status);
  if (STORED_AS[sight] !== AS_ONE) return sql<boolean>`payments.status = any(${stored})`;
  return sql<boolean>`(payments.status = any(${stored})
    or payments.status = 'rejected' and ${paymentStatusSeen(sight)} = any(${statuses}))`;
}

/** Those who cannot tell a held payment from a slow one can only ask to change either. */
export const mustAsk = (actor: Actor, payment: Payment) =>
  !sees(actor, 'settlement') && can(payment, 'cancelRequested');

/** Settlement cannot change a held payment, and so cannot change one that looks the same. */
export const looksHeldTo = (actor: Actor, { status }: Payment) =>
  status === 'screening' && sightOf(actor) === 'settlement';

export function requireNotLookingHeld(actor: Actor, payment: Payment): void {
  if (looksHeldTo(actor, payment)) throw refusals.wrongStatus({ reference: payment.referenceNo });
}
