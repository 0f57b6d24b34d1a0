import { randomUUID } from 'node:crypto';
import type { createBeneficiary as createCall } from '#shared/beneficiaries/contract';
import type { BodyOf } from '#shared/contract/endpoint';
import { refusals } from '#shared/contract/refusal';
import { ownCompanyId } from '#gateway/platform/actor';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import type { TableOf } from '#gateway/platform/db/tables';

export interface Beneficiary {
  readonly id: string;
  readonly companyId: string;
  readonly type: 'company' | 'individual';
  readonly name: string;
  readonly nickname: string | null;
  readonly countryCode: string;
  readonly currency: string;
  readonly address: string;
  readonly bankName: string;
  readonly bankCode: string;
  readonly accountNumber: string;
  readonly createdAt: Date;
}

declare module '#gateway/platform/db/tables' {
  interface Tables {
    beneficiaries: TableOf<Beneficiary>;
  }
}

export async function createBeneficiary(
  context: CommandContext,
  { currencyCode, nickname, ...details }: BodyOf<typeof createCall>,
): Promise<Beneficiary> {
  const companyId = ownCompanyId(context.actor);
  const beneficiary = {
    ...details,
    id: randomUUID(),
    companyId,
    currency: currencyCode,
    nickname: nickname || null,
    createdAt: context.now,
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

export async function getBeneficiary(
  { tx }: ReadContext,
  companyId: string,
  id: string,
): Promise<Beneficiary> {
  const beneficiary = await tx
    .selectFrom('beneficiaries')
    .selectAll()
    .where((where) => where.and({ id, companyId }))
    .executeTakeFirst();
  if (!beneficiary) throw refusals.notFound();
  return beneficiary;
}
