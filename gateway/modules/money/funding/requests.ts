import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import { tradeDateAt } from '#shared/calendar/zone';
import type { Money } from '#shared/money/money';
import type { CommandContext } from '#gateway/platform/commands/context';
import { writeLater } from '#gateway/platform/db/write-later';
import { getCompany } from '../../parties/clients/index.js';
import { availableMinor, post, transfer, wallet } from '../ledger/index.js';
import { fillHolds } from './holds.js';
import { recoverReceivables } from './receivables.js';
import { liveRequestOf, type FundingRequest } from './store.js';

type Claim = Pick<FundingRequest, 'companyId' | 'ownerKind' | 'ownerId' | 'dueDate'> & {
  amount: Money;
} & Partial<Pick<FundingRequest, 'sourceId' | 'opensOn' | 'priority'>>;

/** The topic of the events that say more or less of a source's proceeds is promised. Their id is the source's. */
export const SOURCE_TOPIC = 'fundingSource';

function tellSource(context: CommandContext, { sourceId, companyId }: FundingRequest): void {
  if (sourceId) context.changed({ type: `${SOURCE_TOPIC}.changed`, id: sourceId, ownerId: companyId });
}

/** The event by which an owner learns that money which it waited for is now reserved. Its id is the owner's. */
export const fundsArrived = (ownerKind: string) => `funding.${ownerKind}Funded`;

async function insert(
  context: CommandContext,
  { amount, sourceId = null, opensOn = null, priority = null, ...claim }: Claim,
  status: 'open' | 'reserved',
): Promise<FundingRequest> {
  const { currency, minor } = amount;
  const request = {
    ...claim,
    currency,
    minor,
    id: randomUUID(),
    status,
    priority,
    opensOn,
    sourceId,
    createdAt: context.now,
  };
  await writeLater(context.tx, context.tx.insertInto('fundingRequests').values(request));
  return request;
}

async function setStatus(
  { tx }: CommandContext,
  { id }: FundingRequest,
  status: FundingRequest['status'],
): Promise<void> {
  await writeLater(tx, tx.updateTable('fundingRequests').set({ status }).where('id', '=', id));
}

function move(
  context: CommandContext,
  request: FundingRequest,
  from: 'available' | 'reserved' | 'frozen',
  to: typeof from,
): Promise<void> {
  const { id, companyId, currency, minor } = request;
  return post(context, { kind: 'funding', id, step: to }, [
    transfer(wallet(companyId, from), wallet(companyId, to), { currency, minor }),
  ]);
}

/** Holds the money now, or refuses because the wallet is short. */
export async function reserveFunds(context: CommandContext, claim: Claim): Promise<void> {
  await move(context, await insert(context, claim, 'reserved'), 'available', 'reserved');
}

/** Waits for money to be credited. */
export async function requestFunds(context: CommandContext, claim: Claim): Promise<void> {
  tellSource(context, await insert(context, claim, 'open'));
}

export async function prioritiseRequest(
  { tx }: CommandContext,
  ownerId: string,
  priority: number | null,
): Promise<void> {
  await tx
    .updateTable('fundingRequests')
    .set({ priority })
    .where('ownerId', '=', ownerId)
    .where('status', '=', 'open')
    .execute();
}

/** From now on, the proceeds of another source meet the owner's request, or with none any money in the wallet. */
export async function unbindRequest(
  context: CommandContext,
  ownerId: string,
  sourceId: string | null = null,
): Promise<void> {
  const request = await liveRequestOf(context, ownerId);
  if (!request) return;
  await context.tx.updateTable('fundingRequests').set({ sourceId }).where('id', '=', request.id).execute();
  tellSource(context, request);
}

/**
 * Call this in the transaction that credits a wallet. Requests bound to the credit's source are met first, then
 * holds and receivables, then the rest by priority and due date. It stops at the first that cannot be met, so none is
 * overtaken for being large. A stopped company's payments are passed over, or they would take what should pay its debts.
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
    .where(
      sql<boolean>`(opens_on is null or priority is not null or opens_on <= ${tradeDateAt(context.now)})`,
    )
    .orderBy(sql`priority nulls last, due_date, seq`)
    .execute();

  await meetInOrder(
    context,
    requests.filter((request) => request.sourceId !== null),
  );
  await fillHolds(context, companyId);
  await recoverReceivables(context, companyId, currency);
  const queue = requests.filter((request) => request.sourceId === null);
  const others = queue.filter((request) => request.ownerKind !== 'payment');
  const isStopped =
    others.length < queue.length && (await getCompany(context, companyId)).stoppedFor !== null;
  await meetInOrder(context, isStopped ? others : queue);
}

/** For when a company's stop is lifted. */
export async function meetWaitingPayments(context: CommandContext, companyId: string): Promise<void> {
  const waiting = await context.tx
    .selectFrom('fundingRequests')
    .select('currency')
    .distinct()
    .where((where) => where.and({ companyId, ownerKind: 'payment', status: 'open' }))
    .where('sourceId', 'is', null)
    .orderBy('currency')
    .execute();
  for (const { currency } of waiting) await meetRequests(context, companyId, currency);
}

async function meetInOrder(context: CommandContext, requests: readonly FundingRequest[]): Promise<void> {
  for (const request of requests) {
    if (request.minor > (await availableMinor(context, request.companyId, request.currency))) return;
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

/** Like `releaseFunds`, for an owner that has first call on the money. It calls `meetRequests` afterwards. */
export async function withdrawRequest(
  context: CommandContext,
  ownerId: string,
): Promise<FundingRequest | undefined> {
  const request = await liveRequestOf(context, ownerId);
  if (!request) return undefined;
  await setStatus(context, request, 'released');
  if (request.status === 'reserved' || request.status === 'frozen')
    await move(context, request, request.status, 'available');
  else tellSource(context, request);
  return request;
}

/** Withdraws the owner's request, if it has one. What it held, or held up in the queue, goes to those behind it. */
export async function releaseFunds(context: CommandContext, ownerId: string): Promise<void> {
  const request = await withdrawRequest(context, ownerId);
  const wasOutsideQueue = request?.status === 'open' && request.sourceId !== null;
  if (request && !wasOutsideQueue) await meetRequests(context, request.companyId, request.currency);
}
