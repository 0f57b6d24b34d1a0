import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import type { Money } from '#shared/money/money';
import type { CommandContext } from '#gateway/platform/commands/context';
import { availableMinor, post, transfer, wallet } from '../ledger/index.js';
import { liveRequestOf, type FundingRequest } from './store.js';

type Claim = Pick<FundingRequest, 'companyId' | 'ownerKind' | 'ownerId' | 'dueDate'> & {
  amount: Money;
  sourceId?: string;
};

/** The event by which an owner learns that money which it waited for is now reserved. Its id is the owner's. */
export const fundsArrived = (ownerKind: string) => `funding.${ownerKind}Funded`;

async function insert(
  context: CommandContext,
  { amount, sourceId, ...claim }: Claim,
  status: 'open' | 'reserved',
): Promise<FundingRequest> {
  const { currency, minor } = amount;
  const request = {
    ...claim,
    currency,
    minor,
    id: randomUUID(),
    status,
    priority: null,
    sourceId: sourceId ?? null,
    createdAt: context.now,
  };
  await context.tx.insertInto('fundingRequests').values(request).execute();
  return request;
}

async function setStatus(
  { tx }: CommandContext,
  { id }: FundingRequest,
  status: FundingRequest['status'],
): Promise<void> {
  await tx.updateTable('fundingRequests').set({ status }).where('id', '=', id).execute();
}

function move(
  context: CommandContext,
  request: FundingRequest,
  from: 'available' | 'reserved' | 'frozen',
  to: typeof from,
): Promise<void> {
  const { id, companyId, currency, minor } = request;
  return post(context, `funding:${id}:${to}`, [
    transfer(wallet(companyId, from), wallet(companyId, to), { currency, minor }),
  ]);
}

/** Holds the money now, or refuses because the wallet is short. */
export async function reserveFunds(context: CommandContext, claim: Claim): Promise<void> {
  await move(context, await insert(context, claim, 'reserved'), 'available', 'reserved');
}

/** Waits for money to be credited. */
export async function requestFunds(context: CommandContext, claim: Claim): Promise<void> {
  await insert(context, claim, 'open');
}

/**
 * Call this in the transaction that credits a wallet. Requests bound to the credit's source are met first, then
 * the rest by priority and due date. It stops at the first that cannot be met, so none is overtaken for being large.
 */
export async function meetRequests(
  context: CommandContext,
  companyId: string,
  currency: string,
  sourceId?: string,
): Promise<void> {
  await context.lockCompany(companyId);
  const requests = await context.tx
    .selectFrom('fundingRequests')
    .selectAll()
    .where((where) => where.and({ companyId, currency, status: 'open' }))
    .where(sql<boolean>`(source_id is null or source_id = ${sourceId ?? null})`)
    .orderBy(sql`source_id nulls last, priority nulls last, due_date, seq`)
    .execute();
  if (requests.length === 0) return;

  let available = await availableMinor(context, companyId, currency);
  for (const request of requests) {
    if (request.minor > available) return;
    available -= request.minor;
    await setStatus(context, request, 'reserved');
    await move(context, request, 'available', 'reserved');
    context.changed({ type: fundsArrived(request.ownerKind), id: request.ownerId });
  }
}

async function reservedRequestOf(context: CommandContext, ownerId: string): Promise<FundingRequest> {
  const request = await liveRequestOf(context, ownerId);
  if (request?.status !== 'reserved') throw new Error(`No money is reserved for ${ownerId}`);
  return request;
}

/** Ends the hold. The owner posts the transfers out of `reserved`, in the same transaction. */
export async function spendFunds(context: CommandContext, ownerId: string): Promise<void> {
  await setStatus(context, await reservedRequestOf(context, ownerId), 'spent');
}

export async function freezeFunds(context: CommandContext, ownerId: string): Promise<void> {
  const request = await reservedRequestOf(context, ownerId);
  await setStatus(context, request, 'frozen');
  await move(context, request, 'reserved', 'frozen');
}

/** Withdraws the owner's request, if it has one, and gives back whatever it holds. */
export async function releaseFunds(context: CommandContext, ownerId: string): Promise<void> {
  const request = await liveRequestOf(context, ownerId);
  if (!request) return;
  await setStatus(context, request, 'released');
  if (request.status !== 'reserved' && request.status !== 'frozen') return;
  await move(context, request, request.status, 'available');
  await meetRequests(context, request.companyId, request.currency);
}
