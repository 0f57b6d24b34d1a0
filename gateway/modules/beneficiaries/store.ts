import type { ReceivingMethod } from '#shared/beneficiaries/bank-details';
import type { PayeeCheckResult } from '#shared/beneficiaries/contract';
import type { IdentificationType } from '#shared/clients/contract';
import { refusals } from '#shared/contract/refusal';
import type { ReadContext } from '#gateway/platform/commands/context';
import type { TableOf } from '#gateway/platform/db/tables';

/** A detail that was not given is an empty string. */
export interface Beneficiary {
  readonly id: string;
  readonly companyId: string;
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
  readonly payeeCheck: PayeeCheckResult;
  readonly checkedName: string | null;
  readonly createdAt: Date;
  readonly removedAt: Date | null;
}

const WHERE_MONEY_GOES = [
  'name',
  'method',
  'countryCode',
  'currency',
  'bankCode',
  'branchCode',
  'accountNumber',
] as const;

export function paysSameAccount(one: Beneficiary, other: Beneficiary): boolean {
  return WHERE_MONEY_GOES.every((field) => one[field] === other[field]);
}

declare module '#gateway/platform/db/tables' {
  interface Tables {
    beneficiaries: TableOf<Beneficiary>;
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
  accountNumber?: string,
): Promise<Beneficiary[]> {
  const all = tx
    .selectFrom('beneficiaries')
    .selectAll()
    .where('companyId', '=', companyId)
    .where('removedAt', 'is', null)
    .orderBy('seq');
  return (accountNumber === undefined ? all : all.where('accountNumber', '=', accountNumber)).execute();
}
