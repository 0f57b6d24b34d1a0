import { randomUUID } from 'node:crypto';
import {
  beneficiaryDetails,
  beneficiaryRefusals,
  type BeneficiaryDetails,
  type createBeneficiary as createCall,
  type updateBeneficiary as updateCall,
} from '#shared/modules/transfers/beneficiaries/contract';
import { maskAccountNumber } from '#shared/modules/transfers/beneficiaries/masking';
import type { BodyOf } from '#shared/contract/endpoint';
import type { Text } from '#shared/text/language';
import { companyActedFor } from '#gateway/platform/acting-for';
import type { User } from '#gateway/platform/actor';
import type { CommandContext, Occasion } from '#gateway/platform/commands/context';
import { insertAll } from '#gateway/platform/db/sets';
import { parseInput } from '#gateway/platform/http/input';
import { adminsOf, isAdminOf } from '../../../money/approvals/index.js';
import { notify } from '../../../parties/notifications/index.js';
import { isLegible } from '../../bank-formats/index.js';
import { AddressBook } from '../address-book.js';
import { changeFrom, detailsFrom, inForce } from '../details.js';
import { CHECK_WANTED } from '../payee-check.js';
import { requireUnused } from '../payments-to.js';
import {
  getBeneficiary,
  lockBeneficiary,
  paysSameAccount,
  saveBeneficiary,
  UNCHECKED,
  type Beneficiary,
} from '../store.js';
import { dropWaitingChange, requestChange } from './approve.js';

const DETAILS_CHANGED: Text = [
  '{{by}} changed the bank details of {{name}}, now account {{account}}. If you did not expect this, check before paying',
  '{{by}} 修改了 {{name}} 的银行信息，现账号为 {{account}}。如非预期，请先核实再付款',
];

type Known = Partial<Pick<Beneficiary, 'payeeCheck' | 'checkedName' | 'lastChange' | 'awaitsApproval'>>;

export function newBeneficiary(
  { now }: Occasion,
  companyId: string,
  details: BeneficiaryDetails,
  known: Known,
): Beneficiary {
  return {
    ...detailsFrom(details),
    ...UNCHECKED,
    id: randomUUID(),
    companyId,
    version: 1,
    awaitsApproval: false,
    formerNames: [],
    lastChange: null,
    createdAt: now,
    removedAt: null,
    ...known,
  };
}

/** Asks nobody, so the details must be an Admin's own, approved, or unlike any saved. */
export async function addBeneficiaries(context: CommandContext, rows: readonly Beneficiary[]): Promise<void> {
  await insertAll(context.tx, { table: 'beneficiaries', rows });
  for (const after of rows)
    context.changed({ type: 'beneficiary.created', id: after.id, ownerId: after.companyId, after });
}

async function addBeneficiary(
  context: CommandContext,
  companyId: string,
  details: BeneficiaryDetails,
  known: Known = {},
): Promise<Beneficiary> {
  const beneficiary = newBeneficiary(context, companyId, details, known);
  await addBeneficiaries(context, [beneficiary]);
  return beneficiary;
}

/** A new account under a known name is a change of bank details by another road. */
export async function addUnlessAlike(
  context: CommandContext<User>,
  companyId: string,
  given: BeneficiaryDetails,
  compared?: { onlyPaid: boolean },
): Promise<Beneficiary> {
  await context.lockCompany(companyId);
  const details = detailsFrom(given);
  const resembles = (await AddressBook.of(context, companyId, compared)).lookAlikeOf(details);
  if (!resembles) return addBeneficiary(context, companyId, given);
  if (await isAdminOf(context, 'beneficiary', companyId))
    return addBeneficiary(context, companyId, given, {
      lastChange: changeFrom(resembles, context.actor.name, context.now),
    });

  const beneficiary = await addBeneficiary(context, companyId, given, { awaitsApproval: true });
  await requestChange(context, beneficiary, details, resembles);
  return beneficiary;
}

async function warnAdmins(context: CommandContext, { id, companyId, name, accountNumber }: Beneficiary) {
  await notify(context, await adminsOf(context, 'beneficiary', companyId), {
    text: DETAILS_CHANGED,
    values: { by: context.actor.name, name, account: maskAccountNumber(accountNumber) },
    link: { kind: 'beneficiary', id },
    urgent: true,
    byMail: true,
  });
}

export async function createBeneficiary(
  context: CommandContext<User>,
  { companyId, ...details }: BodyOf<typeof createCall>,
): Promise<Beneficiary> {
  const ownerId = await companyActedFor(context, companyId, beneficiaryRefusals.clientNeeded);
  const beneficiary = await addUnlessAlike(context, ownerId, details);
  if (context.actor.kind === 'staff' && !beneficiary.awaitsApproval) await warnAdmins(context, beneficiary);
  return beneficiary;
}

function detailsAfter(before: Beneficiary, input: BodyOf<typeof updateCall>, { language }: User) {
  const kept = input.identificationType === before.identificationType ? before.identificationNumber : '';
  const whole = {
    ...input,
    accountNumber: input.accountNumber || before.accountNumber,
    identificationNumber: input.identificationNumber || kept,
  };
  const details = detailsFrom(parseInput(beneficiaryDetails, whole, language));
  // The caller may have read the bank before someone else changed it, along with the number that would now be kept.
  const mayBeStale = before.lastChange !== null && input.expectedVersion === undefined;
  if (mayBeStale && !input.accountNumber && !paysSameAccount(before, details))
    throw beneficiaryRefusals.accountNumberNeeded({ name: before.name });
  return details;
}

export async function updateBeneficiary(
  context: CommandContext<User>,
  id: string,
  input: BodyOf<typeof updateCall>,
): Promise<Beneficiary> {
  const { actor } = context;
  const before = await lockBeneficiary(context, id, input.expectedVersion);
  const details = detailsAfter(before, input, actor);
  const isRenamed = details.name !== before.name || details.nickname !== before.nickname;
  const book =
    isRenamed || before.awaitsApproval ? await AddressBook.of(context, before.companyId) : undefined;
  const resembles = book?.lookAlikeOf(details, id);
  const redirects = !paysSameAccount(before, details) || resembles !== undefined || before.awaitsApproval;

  if (redirects && !(await isAdminOf(context, 'beneficiary', before.companyId))) {
    await requestChange(context, before, details, resembles);
    return saveBeneficiary(context, 'changeRequested', before, {});
  }
  await requireUnused(context, before);
  if (redirects) await dropWaitingChange(context, before, 'replaced');
  const after = await saveBeneficiary(
    context,
    'changed',
    before,
    inForce(before, details, { by: actor.name, at: context.now, resembles }),
  );
  if (redirects) await warnAdmins(context, after);
  return after;
}

export async function checkAgain(context: CommandContext, id: string): Promise<Beneficiary> {
  const beneficiary = await lockBeneficiary(context, id);
  await context.tx.updateTable('beneficiaries').set(UNCHECKED).where('id', '=', id).execute();
  context.changed({ type: CHECK_WANTED, id, ownerId: beneficiary.companyId });
  return beneficiary;
}

export async function removeBeneficiaries(context: CommandContext, ids: readonly string[]): Promise<null> {
  for (const id of new Set(ids)) {
    const beneficiary = await lockBeneficiary(context, id);
    await requireUnused(context, beneficiary);
    await dropWaitingChange(context, beneficiary, 'withdrawn');
    await saveBeneficiary(context, 'removed', beneficiary, { removedAt: context.now });
  }
  return null;
}

/** Fills in a missing town. That sends no money elsewhere, so it waits for nobody, and payments may be in progress. */
export async function giveTown(
  context: CommandContext,
  companyId: string,
  id: string,
  city: string | undefined,
): Promise<void> {
  if (!city) return;
  await context.lockCompany(companyId);
  const beneficiary = await getBeneficiary(context, companyId, id);
  if (!isLegible(beneficiary.city)) await saveBeneficiary(context, 'changed', beneficiary, { city });
}
