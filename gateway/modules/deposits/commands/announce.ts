import { randomUUID } from 'node:crypto';
import type { BodyOf } from '#shared/contract/endpoint';
import {
  depositRefusals,
  type announceDeposit as announceCall,
  type cancelDeposit as cancelCall,
} from '#shared/deposits/contract';
import { fileRefusals, MAX_UPLOAD_FILES } from '#shared/files/contract';
import { parseMoney, type Money } from '#shared/money/money';
import { ownCompanyId } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import type { FileContent } from '#gateway/platform/files/file';
import { storeFile } from '#gateway/platform/files/store';
import { newReference } from '#gateway/platform/records/reference';
import { lockOpenCompany } from '../../clients/index.js';
import { advance, type Deposit } from '../deposit.js';
import { deposits } from '../store.js';

export function draftDeposit(companyId: string, { currency, minor }: Money, now: Date): Deposit {
  return {
    id: randomUUID(),
    companyId,
    referenceNo: newReference('DP'),
    status: 'pendingFund',
    currency,
    minor,
    bankReference: null,
    payerName: null,
    attachments: [],
    timeline: [],
    createdAt: now,
  };
}

export async function announceDeposit(
  context: CommandContext,
  { amount, currencyCode: currency }: BodyOf<typeof announceCall>,
): Promise<Deposit> {
  const company = await lockOpenCompany(context, ownCompanyId(context.actor));
  const account = await context.tx
    .selectFrom('collectionAccounts')
    .select('currency')
    .where('currency', '=', currency)
    .executeTakeFirst();
  if (!account) throw depositRefusals.noCollectionAccount({ currency });
  return deposits.insert(
    context,
    advance(draftDeposit(company.id, parseMoney(amount, currency), context.now), 'announced', context),
  );
}

export async function attachToDeposit(
  context: CommandContext,
  id: string,
  files: readonly FileContent[],
): Promise<Deposit> {
  const deposit = await deposits.lock(context, id);
  const next = advance(deposit, 'attached', context);
  if (deposit.attachments.length + files.length > MAX_UPLOAD_FILES)
    throw fileRefusals.tooManyFiles({ limit: MAX_UPLOAD_FILES });
  const attachments = [...deposit.attachments];
  for (const file of files) attachments.push(await storeFile(context, file));
  return deposits.update(context, deposit, { ...next, attachments });
}

export async function cancelDeposit(
  context: CommandContext,
  id: string,
  input: BodyOf<typeof cancelCall>,
): Promise<Deposit> {
  const deposit = await deposits.lock(context, id, input.expectedVersion);
  return deposits.update(context, deposit, advance(deposit, 'cancelled', context, input.reason));
}
