import type { ReceivingMethod } from '#shared/modules/transfers/beneficiaries/bank-details';
import type { ChangedDetails, PayeeCheckResult } from '#shared/modules/transfers/beneficiaries/contract';
import type { IdentificationType } from '#shared/modules/parties/clients/contract';
import { refusals } from '#shared/contract/refusal';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import type { TableOf } from '#gateway/platform/db/tables';
import { requireVersion } from '#gateway/platform/records/versions';

/** A detail that was not given is an empty string. */
export interface Details {
  readonly type: 'company' | 'individual';
  readonly method: ReceivingMethod;
  readonly name: string;
  readonly nickname: string | null;
  readonly countryCode: string;
  readonly currency: string;
  readonly address: string;
  readonly city: string;
  readonly state: string;
  readonly postcode: string;
  readonly identificationType: IdentificationType | null;
  readonly identificationNumber: string;
  readonly identificationCountryCode: string | null;
  readonly bankName: string;
  readonly bankCode: string;
  readonly branchCode: string;
  readonly accountNumber: string;
  /** Where remittance advices go. */
  readonly email: string;
}

export interface PayeeCheck {
  readonly payeeCheck: PayeeCheckResult;
  readonly checkedName: string | null;
}

export const UNCHECKED = { payeeCheck: 'notChecked', checkedName: null } as const;

export type DetailsChange = ChangedDetails & { readonly id: string };

export interface Beneficiary extends Details, PayeeCheck {
  readonly id: string;
  readonly companyId: string;
  /** Counts edits, including those that wait. */
  readonly version: number;
  /** It is new, looks like another, and cannot be paid until an Admin approves it. */
  readonly awaitsApproval: boolean;
  readonly formerNames: string[];
  readonly lastChange: DetailsChange | null;
  readonly createdAt: Date;
  readonly removedAt: Date | null;
}

const WHERE_MONEY_GOES = [
  'name',
  'method',
  'countryCode',
  'currency',
  'bankName',
  'bankCode',
  'branchCode',
  'accountNumber',
] as const;

export function paysSameAccount(one: Details, other: Details): boolean {
  return WHERE_MONEY_GOES.every((field) => one[field] === other[field]);
}

declare module '#gateway/platform/db/tables' {
  interface Tables {
    beneficiaries: TableOf<Beneficiary, 'lastChange'>;
  }
}

/** With no company, as for staff, it may be any company's. */
export async function getBeneficiary(
  { tx }: ReadContext,
  companyId: string | null,
  id: string,
): Promise<Beneficiary> {
  const beneficiary = await tx
    .selectFrom('beneficiaries')
    .selectAll()
    .where('id', '=', id)
    .where('removedAt', 'is', null)
    .executeTakeFirst();
  if (!beneficiary || (companyId ?? beneficiary.companyId) !== beneficiary.companyId)
    throw refusals.notFound();
  return beneficiary;
}

export function beneficiariesOf(
  { tx }: ReadContext,
  companyId: string,
  accountNumbers?: readonly string[],
): Promise<Beneficiary[]> {
  const all = tx
    .selectFrom('beneficiaries')
    .selectAll()
    .where('companyId', '=', companyId)
    .where('removedAt', 'is', null)
    .where('awaitsApproval', '=', false)
    .orderBy('seq');
  return (
    accountNumbers
      ? all.where((where) => where('accountNumber', '=', where.fn.any(where.val([...accountNumbers]))))
      : all
  ).execute();
}

export async function lockBeneficiary(
  context: CommandContext,
  id: string,
  expectedVersion?: number,
): Promise<Beneficiary> {
  const { companyId } = await getBeneficiary(context, context.actor.companyId, id);
  await context.lockCompany(companyId);
  const beneficiary = await getBeneficiary(context, companyId, id);
  requireVersion(expectedVersion, beneficiary.version);
  return beneficiary;
}

/** Saves the next version. */
export async function saveBeneficiary(
  context: CommandContext,
  verb: string,
  before: Beneficiary,
  changes: Partial<Beneficiary>,
): Promise<Beneficiary> {
  const { id, companyId } = before;
  const after = { ...before, ...changes, version: before.version + 1 };
  const lastChange = after.lastChange && JSON.stringify(after.lastChange);
  await context.tx
    .updateTable('beneficiaries')
    .set({ ...changes, version: after.version, lastChange })
    .where('id', '=', id)
    .execute();
  context.changed({ type: `beneficiary.${verb}`, id, ownerId: companyId, before, after });
  return after;
}
