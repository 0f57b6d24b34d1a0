import { randomUUID } from 'node:crypto';
import type { BodyOf } from '#shared/contract/endpoint';
import { refusals } from '#shared/contract/refusal';
import type { placeOrder as placeCall } from '#shared/modules/dealing/orders/contract';
import { fixedIn } from '#shared/money/deal';
import type { User } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import { newReference } from '#gateway/platform/records/reference';
import { requestApproval } from '../../../money/approvals/index.js';
import { lockActiveCompany } from '../../../money/funding/index.js';
import { claimLimits } from '../../../money/limits/index.js';
import { marginOf, requireDealing } from '../../../market/pricing/index.js';
import { expiresAt, expiryOf, requireUnexpired } from '../expiry.js';
import { tellOwners } from '../notices.js';
import { advance, NO_REQUEST, standardTrigger, type Order } from '../order.js';
import { orders } from '../store.js';
import { companyFor, dealOfRequest, limitedItemOf, memberOf, requireAwayFromMarket } from '../terms.js';

type Input = BodyOf<typeof placeCall>;

async function draftOf(context: CommandContext<User>, companyId: string, input: Input): Promise<Order> {
  const { actor, now } = context;
  const deal = dealOfRequest(input);
  const marginPercent = await marginOf(context, companyId, 'order', deal.pair);
  const expiry = expiryOf(input, actor.timeZone);
  return {
    ...deal,
    ...NO_REQUEST,
    id: randomUUID(),
    companyId,
    referenceNo: newReference('OR'),
    status: 'pendingApproval',
    triggerRate: standardTrigger(deal, marginPercent),
    triggerOverridden: false,
    marginPercent,
    triggerTick: null,
    expiry,
    expiresAt: expiresAt(expiry),
    priority: input.priority ?? null,
    provider: null,
    invisible: input.invisibleToClient ?? false,
    internalNote: input.internalNote || null,
    conversionId: null,
    comment: input.comment || null,
    createdById: actor.id,
    createdBy: actor.name,
    timeline: [],
    createdAt: now,
  };
}

export async function placeOrder(context: CommandContext<User>, input: Input): Promise<Order> {
  const { actor } = context;
  const { clientAuthorised, invisibleToClient, internalNote } = input;
  if (actor.kind === 'client' && (clientAuthorised || invisibleToClient || internalNote))
    throw refusals.noPermission();
  const { id: companyId } = await lockActiveCompany(context, await companyFor(context, input.companyId));

  const draft = await draftOf(context, companyId, input);
  requireUnexpired(draft.expiry, context.now);
  await requireAwayFromMarket(context, draft);
  await requireDealing(context, companyId, draft.pair);

  const breach = await claimLimits(context, draft.id, {
    ...limitedItemOf(context, draft, memberOf(actor)),
    clientAuthorised,
  });
  if (breach)
    await requestApproval(context, {
      kind: 'order',
      record: draft,
      subject: draft.pair,
      amount: fixedIn(draft),
      breach,
    });
  const order = await orders.insert(context, advance(draft, breach ? 'requested' : 'opened', context));
  if (actor.kind === 'staff') await tellOwners(context, order, 'opened');
  return order;
}
