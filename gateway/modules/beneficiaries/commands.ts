import { randomUUID } from 'node:crypto';
import {
  beneficiaryDetails,
  beneficiaryRefusals,
  type BeneficiaryDetails,
  type createBeneficiary as createCall,
  type updateBeneficiary as updateCall,
} from '#shared/beneficiaries/contract';
import { maskAccountNumber } from '#shared/beneficiaries/masking';
import type { BodyOf } from '#shared/contract/endpoint';
import { refusals } from '#shared/contract/refusal';
import { ENDED_PAYMENT_STATUSES } from '#shared/payments/contract';
import type { Text } from '#shared/text/language';
import type { User } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import { parseInput } from '#gateway/platform/http/input';
import { getCompany } from '../clients/index.js';
import { usersWith } from '../identity/index.js';
import { notify } from '../notifications/index.js';
import { CHECK_WANTED } from './payee-check.js';
import { getBeneficiary, paysSameAccount, type Beneficiary } from './store.js';

const UNCHECKED = { payeeCheck: 'notChecked', checkedName: null } as const;

const DETAILS_CHANGED: Text = [
  '{{by}} changed the bank details of {{name}}, now account {{account}}. If you did not expect this, check before paying',
  '{{by}} 修改了 {{name}} 的银行信息，现账号为 {{account}}。如非预期，请先核实再付款',
];

function identificationOf({
  identificationType: type,
  identificationNumber = '',
  identificationCountryCode,
}: Pick<BeneficiaryDetails, 'identificationType' | 'identificationNumber' | 'identificationCountryCode'>) {
  return {
    identificationType: type ?? null,
    identificationNumber: type ? identificationNumber : '',
    identificationCountryCode: type ? (identificationCountryCode ?? null) : null,
  };
}

export function columnsOf({
  type,
  method = 'bankAccount',
  name,
  nickname,
  countryCode,
  currencyCode,
  accountNumber,
  ...rest
}: BeneficiaryDetails) {
  const { address = '', city = '', postcode = '', bankName = '', bankCode = '', branchCode = '' } = rest;
  const codes = method === 'bankAccount' ? { bankCode, branchCode } : { bankCode: '', branchCode: '' };
  return {
    type,
    method,
    name,
    nickname: nickname || null,
    countryCode,
    currency: currencyCode,
    address,
    city,
    state: rest.state ?? '',
    postcode,
    ...identificationOf(rest),
    bankName,
    ...codes,
    accountNumber,
    email: rest.email ?? '',
    ...UNCHECKED,
  };
}

export async function addBeneficiary(
  context: CommandContext,
  companyId: string,
  details: BeneficiaryDetails,
): Promise<Beneficiary> {
  const beneficiary = {
    ...columnsOf(details),
    id: randomUUID(),
    companyId,
    createdAt: context.now,
    removedAt: null,
  };
  await context.tx.insertInto('beneficiaries').values(beneficiary).execute();
  context.changed({
    type: 'beneficiary.created',
    id: beneficiary.id,
    ownerId: companyId,
    after: beneficiary,
  });
  return beneficiary;
}

/** The company's Admins, or the individual themselves. */
async function warnOwners(
  context: CommandContext,
  { id, companyId, name, accountNumber }: Beneficiary,
): Promise<void> {
  const owners = [
    ...(await usersWith(context, 'RISK.PAYMENT:update', companyId)),
    ...(await usersWith(context, 'BENEFICIARY:update', companyId)),
  ];
  const values = { by: context.actor.name, name, account: maskAccountNumber(accountNumber) };
  await notify(context, owners, {
    text: DETAILS_CHANGED,
    values,
    link: { kind: 'beneficiary', id },
    urgent: true,
    byMail: true,
  });
}

export async function createBeneficiary(
  context: CommandContext,
  { companyId, ...details }: BodyOf<typeof createCall>,
): Promise<Beneficiary> {
  const ownerId = context.actor.companyId ?? companyId;
  if (ownerId === undefined) throw beneficiaryRefusals.clientNeeded();
  if ((companyId ?? ownerId) !== ownerId) throw refusals.notFound();
  const beneficiary = await addBeneficiary(context, (await getCompany(context, ownerId)).id, details);
  if (context.actor.kind === 'staff') await warnOwners(context, beneficiary);
  return beneficiary;
}

async function lockUnused(context: CommandContext, id: string): Promise<Beneficiary> {
  const { companyId } = await getBeneficiary(context, context.actor.companyId, id);
  await context.lockCompany(companyId);
  const beneficiary = await getBeneficiary(context, companyId, id);
  const ongoing = await context.tx
    .selectFrom('payments')
    .select('id')
    .where('beneficiaryId', '=', id)
    .where('status', 'not in', ENDED_PAYMENT_STATUSES)
    .executeTakeFirst();
  if (ongoing) throw beneficiaryRefusals.beneficiaryInUse({ name: beneficiary.name });
  return beneficiary;
}

export async function updateBeneficiary(
  context: CommandContext<User>,
  id: string,
  input: BodyOf<typeof updateCall>,
): Promise<Beneficiary> {
  const before = await lockUnused(context, id);
  const kept = input.identificationType === before.identificationType ? before.identificationNumber : '';
  const changes = columnsOf(
    parseInput(
      beneficiaryDetails,
      {
        ...input,
        accountNumber: input.accountNumber || before.accountNumber,
        identificationNumber: input.identificationNumber || kept,
      },
      context.actor.language,
    ),
  );
  const isSameAccount = paysSameAccount(before, { ...before, ...changes });
  const check = isSameAccount
    ? { payeeCheck: before.payeeCheck, checkedName: before.checkedName }
    : UNCHECKED;
  const after = { ...before, ...changes, ...check };
  await context.tx
    .updateTable('beneficiaries')
    .set({ ...changes, ...check })
    .where('id', '=', id)
    .execute();
  context.changed({ type: 'beneficiary.changed', id, ownerId: before.companyId, before, after });
  if (!isSameAccount) await warnOwners(context, after);
  return after;
}

export async function checkAgain(context: CommandContext, id: string): Promise<Beneficiary> {
  const beneficiary = await getBeneficiary(context, context.actor.companyId, id);
  await context.lockCompany(beneficiary.companyId);
  await context.tx.updateTable('beneficiaries').set(UNCHECKED).where('id', '=', id).execute();
  context.changed({ type: CHECK_WANTED, id, ownerId: beneficiary.companyId });
  return beneficiary;
}

export async function removeBeneficiaries(context: CommandContext, ids: readonly string[]): Promise<null> {
  for (const id of new Set(ids)) {
    const { companyId } = await lockUnused(context, id);
    await context.tx
      .updateTable('beneficiaries')
      .set({ removedAt: context.now })
      .where('id', '=', id)
      .execute();
    context.changed({ type: 'beneficiary.removed', id, ownerId: companyId });
  }
  return null;
}
