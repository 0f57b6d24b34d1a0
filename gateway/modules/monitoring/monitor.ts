import type { Money } from '#shared/money/money';
import type { Party } from '#shared/screening/party';
import type { CommandContext } from '#gateway/platform/commands/context';
import { getCompany } from '../clients/index.js';
import { copyClearances, screenParties } from '../screening/index.js';
import { raiseAlert } from './commands.js';
import { findLatestAlertOn } from './store.js';

/** Money on its way out (a payment) or in (a deposit). */
export interface Movement {
  readonly kind: 'payment' | 'deposit';
  readonly id: string;
  readonly referenceNo: string;
  readonly companyId: string;
  readonly amount: Money;
  /** The beneficiary or the payer. Null when the payer is not known. */
  readonly counterparty: Omit<Party, 'role'> | null;
  readonly beneficiaryId?: string;
  /** For a deposit: whether the payer is the client itself or on its whitelist. */
  readonly payerWhitelisted?: boolean;
  /** Such as the customer on whose behalf a payment is made. The client and its owners are added here. */
  readonly otherParties?: readonly Party[];
}

/** `held` means that a ticket is undecided or confirmed. `wait` means that screening could not run. */
export type Verdict = 'clear' | 'held' | 'wait';

const HOLDING = ['open', 'frozen'];

/**
 * Screens a movement's parties and runs the real-time rules. The caller holds the company's lock, and may ask any
 * number of times: what compliance has passed does not hold the same movement again.
 */
export async function monitorMovement(context: CommandContext, movement: Movement): Promise<Verdict> {
  const { kind, id, referenceNo, companyId, amount, counterparty, otherParties = [] } = movement;
  if (HOLDING.includes((await findLatestAlertOn(context, id))?.status ?? '')) return 'held';
  const company = await getCompany(context, companyId);
  const hits = await screenParties(context, companyId, [
    ...(counterparty
      ? [{ ...counterparty, role: kind === 'payment' ? 'beneficiary' : 'payer' } as const]
      : []),
    { role: 'client', name: company.name, countryCode: company.countryCode },
    ...otherParties,
  ]);
  if (!hits) return 'wait';
  if (hits.length === 0) return 'clear';
  await raiseAlert(context, { kind, id, referenceNo, companyId, clientName: company.name, amount }, hits);
  return 'held';
}

export interface Applicant {
  readonly id: string;
  readonly referenceNo: string;
  readonly name: string;
  /** The applicant itself, and its owners and contacts. */
  readonly parties: readonly Party[];
}

/** Until there is a company, the application stands in for one: its id is the lock, and owns the cleared names. */
export async function screenApplicant(
  context: CommandContext,
  { id, referenceNo, name, parties }: Applicant,
): Promise<Verdict> {
  await context.lockCompany(id);
  if (HOLDING.includes((await findLatestAlertOn(context, id))?.status ?? '')) return 'held';
  const hits = await screenParties(context, id, parties);
  if (!hits) return 'wait';
  if (hits.length === 0) return 'clear';
  await raiseAlert(
    context,
    { kind: 'application', id, referenceNo, companyId: id, clientName: name, amount: null },
    hits,
  );
  return 'held';
}

/** The false positives that were cleared on an application stay cleared for the company that it becomes. */
export function adoptApplicant(
  context: CommandContext,
  applicationId: string,
  companyId: string,
): Promise<void> {
  return copyClearances(context, applicationId, companyId);
}
