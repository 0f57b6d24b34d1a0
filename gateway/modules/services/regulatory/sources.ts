// Reads the payment, deposit or refund that a journal's cause names. These tables belong to other modules.
import { pickBy } from 'es-toolkit/object';
import { sql } from 'kysely';
import { dateIn } from '#shared/calendar/zone';
import { countriesOfAccount } from '#shared/identifiers/country';
import {
  fieldOf,
  PARTY_PARTS,
  type Party,
  type Role,
  type TransferDetails,
} from '#shared/modules/services/regulatory/details';
import type { TransferKind } from '#shared/modules/services/regulatory/transfer';
import type { ReadContext } from '#gateway/platform/commands/context';
import { takenBy } from '#gateway/platform/records/lifecycle';
import { journalName, type CauseColumns } from '../../money/ledger/index.js';
import { tenantOf } from '../../parties/tenants/index.js';
import { detailsOfPayer, getBankCredit, getDeposit, type Paid } from '../../transfers/deposits/index.js';
import { joined } from './address.js';
import { borderOfCredit, borderOfPayee, type Border } from './border.js';
import { beneficiaryOf, clientParty, NOBODY, recipientOf, remitterOf, senderOf } from './parties.js';
import type { Transfer } from './transfer.js';

type Direction = Transfer['direction'];

export interface Source {
  readonly kind: TransferKind;
  readonly sourceId: string | null;
  readonly referenceNo: string;
  /** Our client, and the other end of the transfer. */
  readonly ours: Party;
  readonly theirs: Party;
  readonly border: Border;
  readonly instruction: Partial<TransferDetails>;
  /** Why it is no transfer of a client's money at all. */
  readonly exclusion?: string;
  /** It undoes the earlier journal of the same source. */
  readonly undoes?: boolean;
}

export function detailsOf(
  { ours, theirs, instruction }: Source,
  { direction, movedOn }: Pick<Transfer, 'direction' | 'movedOn'>,
): Partial<TransferDetails> {
  const [payer, payee] = direction === 'out' ? [ours, theirs] : [theirs, ours];
  const as = (role: Role, party: Party) =>
    PARTY_PARTS.map((part) => [fieldOf(role, part), party[part]] as const);
  const { acceptedOn = movedOn, availableOn = movedOn } = instruction;
  return pickBy(
    {
      ...Object.fromEntries([...as('payer', payer), ...as('payee', payee)]),
      payerIdentifier: joined(payer.businessNumber || payer.idNumber, payer.birthDate),
      ...instruction,
      acceptedOn: acceptedOn < movedOn ? acceptedOn : movedOn,
      availableOn,
    },
    Boolean,
  );
}

const dayOf = async (context: ReadContext, at: Date) => dateIn((await tenantOf(context)).timeZone, at);

async function ofPayment(
  context: ReadContext,
  id: string,
  step: string,
  direction: Direction,
): Promise<Source> {
  const payment = await context.tx
    .selectFrom('payments')
    .selectAll()
    .where('id', '=', id)
    .executeTakeFirstOrThrow();
  const [{ referenceNo, reason }, theirs] = [payment, await beneficiaryOf(context, payment)];
  const source = {
    sourceId: id,
    referenceNo,
    ours: await senderOf(context, payment),
    theirs,
    border: borderOfPayee(theirs, await tenantOf(context)),
  };
  if (step === 'reversed') {
    const exclusion = 'The completion was recorded in error, and has been reversed';
    return { ...source, kind: 'other', instruction: {}, exclusion, undoes: true };
  }
  if (direction === 'in')
    return { ...source, kind: 'paymentReturn', instruction: { purpose: 'Return of a payment' } };
  const purpose = reason.charAt(0).toUpperCase() + reason.slice(1);
  return {
    ...source,
    kind: 'payment',
    instruction: { purpose, acceptedOn: await dayOf(context, payment.createdAt) },
  };
}

/** The last bank in between is the one that sent the instruction here. */
function routeOf({ payerDetails: details }: Paid): Partial<TransferDetails> {
  const last = details?.intermediaries?.at(-1) ?? '';
  return {
    originalAmount: details?.originalAmount,
    intermediaryName: last,
    intermediaryCountry: countriesOfAccount({ bankCode: last, accountNumber: '' })[0],
  };
}

/** A credit that 0.1.0 stored has no details of its payer, but its text may tell. */
async function withText<Credit extends Paid & { bankReference: string | null }>(
  { tx }: ReadContext,
  credit: Credit,
) {
  if (credit.payerDetails || credit.bankReference === null) return credit;
  const line = await tx
    .selectFrom('bankCredits')
    .select('paymentReference')
    .where('bankReference', '=', credit.bankReference)
    .executeTakeFirst();
  return line ? { ...credit, payerDetails: detailsOfPayer(line) } : credit;
}

const LOCAL_METHODS: Partial<Record<string, string>> = {
  directDebit: 'it was a direct debit',
  payId: 'it was sent to a PayID',
};
const UNDOING_DEPOSITS: Partial<Record<string, string>> = {
  adjusted: 'Corrects the amount of a deposit',
  dishonoured: 'A dishonoured direct debit, or a transfer that the bank reversed',
};

async function ofDeposit(context: ReadContext, id: string, step: string): Promise<Source> {
  const [deposit, exclusion] = [
    await withText(context, await getDeposit(context, id)),
    UNDOING_DEPOSITS[step],
  ];
  const credited = deposit.timeline.find((entry) => entry.step === 'credited');
  const localMethod = LOCAL_METHODS[deposit.method];
  return {
    kind: exclusion ? 'other' : 'deposit',
    sourceId: id,
    referenceNo: deposit.referenceNo,
    ours: await recipientOf(context, deposit),
    theirs: remitterOf(deposit),
    border: borderOfCredit({ ...deposit, localMethod }, await tenantOf(context)),
    instruction: {
      ...routeOf(deposit),
      purpose: deposit.reason ?? '',
      availableOn: credited ? await dayOf(context, new Date(credited.at)) : '',
    },
    exclusion,
  };
}

async function ofUnmatched(context: ReadContext, id: string, step: string): Promise<Source> {
  const line = await withText(context, await getBankCredit(context, id));
  const allocated =
    line.status === 'allocated' &&
    line.depositId !== null &&
    (await ofDeposit(context, line.depositId, 'credited'));
  const localMethod = line.creditedTo?.includes('@') ? LOCAL_METHODS.payId : undefined;
  const source = {
    sourceId: id,
    referenceNo: line.referenceNo,
    ours: allocated ? allocated.ours : NOBODY,
    theirs: remitterOf(line),
    border: borderOfCredit({ ...line, localMethod }, await tenantOf(context)),
    instruction: {
      ...routeOf(line),
      purpose: line.paymentReference.slice(0, 200),
      availableOn: allocated ? allocated.instruction.availableOn : '',
    },
  };
  if (step === 'suspense' || step === 'reopened') return { ...source, kind: 'unmatched' };
  const exclusion =
    step === 'duplicate'
      ? 'The same money is already listed as a deposit that staff confirmed'
      : "It was no client's new money";
  return { ...source, kind: 'other', exclusion, undoes: true };
}

/** It goes back the way that it came, unless staff entered its account. */
async function ofRefund(context: ReadContext, id: string): Promise<Source> {
  const refund = await context.tx
    .selectFrom('refunds')
    .selectAll()
    .where('id', '=', id)
    .executeTakeFirstOrThrow();
  const [tenant, isOfSuspense] = [await tenantOf(context), refund.kind === 'suspense'];
  const came = await (isOfSuspense ? ofUnmatched : ofDeposit)(context, refund.sourceId, 'credited');
  const entered = takenBy(refund, 'accountEntered').length > 0;
  const border = entered ? borderOfCredit(refund, tenant) : came.border;
  const known = pickBy(remitterOf(refund), (value, part) => value !== '' && (entered || part === 'name'));
  return {
    kind: 'refund',
    sourceId: id,
    referenceNo: refund.referenceNo,
    ours: isOfSuspense
      ? { ...NOBODY, name: tenant.name, type: 'organisation', country: tenant.countryCode }
      : await clientParty(context, refund.companyId),
    theirs: { ...came.theirs, ...known },
    border: border.is === 'unknown' && came.border.is === 'abroad' ? came.border : border,
    instruction: {
      purpose: `Refund of ${refund.sourceReferenceNo}`,
      acceptedOn: await dayOf(context, refund.createdAt),
    },
  };
}

const HOUSE_REFERENCES = new Map([
  ['cashTransfer', sql`reference_no as reference from cash_transfers`],
  ['moveIn', sql`reference_no as reference from moves`],
  ['reconciliation', sql`reference from matches`],
]);

/** What staff know a movement of the house's own by. */
async function houseReferenceOf({ tx }: ReadContext, cause: CauseColumns): Promise<string> {
  const source = HOUSE_REFERENCES.get(cause.causeKind);
  const found =
    source && (await sql<{ reference: string }>`select ${source} where id = ${cause.causeId}`.execute(tx));
  return found?.rows[0]?.reference || journalName(cause);
}

export async function sourceOf(
  context: ReadContext,
  cause: CauseColumns,
  direction: Direction,
): Promise<Source> {
  const { causeKind: kind, causeId: id, causeStep: step } = cause;
  if (kind === 'payment') return ofPayment(context, id, step, direction);
  if (kind === 'deposit') return ofDeposit(context, id, step);
  if (kind === 'refund') return ofRefund(context, id);
  if (kind === 'bankCredit') return ofUnmatched(context, id, step);
  return {
    kind: 'other',
    sourceId: null,
    referenceNo: (await houseReferenceOf(context, cause)).slice(0, 60),
    ours: NOBODY,
    theirs: NOBODY,
    border: { is: 'domestic', why: null },
    instruction: {},
    exclusion: "The house's own money, not a client's instruction",
  };
}

/** As it stands now, for a transfer that is already listed. */
export async function sourceNowOf(context: ReadContext, transfer: Transfer): Promise<Source | undefined> {
  const { kind, sourceId: id, direction } = transfer;
  if (id === null || kind === 'other') return undefined;
  if (kind === 'deposit') return ofDeposit(context, id, 'credited');
  if (kind === 'unmatched') return ofUnmatched(context, id, 'suspense');
  return kind === 'refund' ? ofRefund(context, id) : ofPayment(context, id, 'completed', direction);
}
