import type { ApprovalKind } from '#shared/modules/money/approvals/contract';
import { Refusal } from '#shared/contract/refusal';
import { DEALERS, limitRefusals, type LimitCheck } from '#shared/modules/money/limits/contract';
import { describeMoney, money, parseMoney, type Money } from '#shared/money/money';
import { boughtIn, soldIn, type Deal } from '#shared/money/deal';
import { valueIn } from '#shared/money/market';
import { say } from '#shared/text/language';
import { may, type User } from '#gateway/platform/actor';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { precompiled } from '#gateway/platform/db/precompiled';
import { requireDebtsCovered } from '../funding/index.js';
import { tenantOf, todayOf } from '../../parties/tenants/index.js';
import type { LimitedItem, LimitValues } from './store.js';
import { requireUnfundedRoom } from './unfunded.js';
import { recordUsage, usedMinor } from './usage.js';

/** The user's limit that an item passes, so that it needs approval. */
export interface Breach {
  readonly limitKind: 'single' | 'daily';
  readonly limitMinor: bigint;
}

export function audMinorOf({ market }: ReadContext, amount: Money): bigint {
  const value = valueIn('AUD', amount, market);
  if (!value) throw limitRefusals.limitNotMeasurable({ currency: amount.currency });
  return value.minor;
}

/** A deal's own AUD side if it has one, else what it sells at the mid. */
export function audMinorOfDeal(context: ReadContext, deal: Deal): bigint {
  return audMinorOf(context, deal.buyCurrency === 'AUD' ? boughtIn(deal) : soldIn(deal));
}

type AmountLimit = 'singleConversion' | 'singlePayment' | 'dailyTotal' | 'hedging';

function lowest(rows: readonly Partial<LimitValues>[], name: AmountLimit): bigint | undefined {
  const values = rows.flatMap((row) => row[name] ?? []);
  return values.length === 0 ? undefined : values.reduce((one, other) => (one < other ? one : other));
}

const singleLimitOf = (kind: ApprovalKind) => (kind === 'payment' ? 'singlePayment' : 'singleConversion');

const limitsOf = precompiled((tx, holderId: string) =>
  tx.selectFrom('limits').selectAll().where('holderId', '=', holderId),
);

const membersLimitsOf = precompiled((tx, userId: string, companyId: string) =>
  tx
    .selectFrom('limits')
    .innerJoin('memberships', 'memberships.id', 'limits.holderId')
    .selectAll('limits')
    .where('memberships.userId', '=', userId)
    .where('memberships.companyId', '=', companyId),
);

/** Each is the lower of what staff set, or the tenant's default, and what the company set for itself. */
async function companyLimitsOf(context: ReadContext, companyId: string) {
  const { defaultLimits } = (await tenantOf(context)).settings;
  const rows = await limitsOf(context.tx, companyId);
  return (name: keyof typeof defaultLimits): Money => {
    const byStaff =
      rows.find((row) => row.setBy === 'staff')?.[name] ?? parseMoney(defaultLimits[name], 'AUD').minor;
    return money('AUD', lowest([...rows, { [name]: byStaff }], name) ?? byStaff);
  };
}

export async function requireHedgingRoom(
  context: ReadContext,
  companyId: string,
  audMinor: bigint,
  known?: Money,
): Promise<void> {
  const hedging = known ?? (await companyLimitsOf(context, companyId))('hedging');
  if (audMinor + (await usedMinor(context, { companyId, unsettled: true })) > hedging.minor)
    throw limitRefusals.hedgingLimitExceeded({ limit: describeMoney(hedging) });
}

export async function requireCompanyLimits(
  context: ReadContext,
  { companyId, kind, audMinor, unsettled, unfunded, paysOut, clientAuthorised }: LimitedItem,
): Promise<void> {
  if (unfunded) await requireUnfundedRoom(context, companyId, audMinor);
  if (paysOut) await requireDebtsCovered(context, companyId, paysOut);
  const limitOf = await companyLimitsOf(context, companyId);

  const single = limitOf(singleLimitOf(kind));
  if (audMinor > single.minor) {
    const { actor } = context;
    const values = { limit: describeMoney(single) };
    if (actor.kind !== 'staff') throw limitRefusals.companyLimitExceeded(values);
    if (!clientAuthorised || !may(actor, DEALERS)) throw limitRefusals.clientAuthorisationNeeded(values);
  }

  if (unsettled) await requireHedgingRoom(context, companyId, audMinor, limitOf('hedging'));
}

/** A user has limits, and a daily total, in each of their companies. Left out, the company is the actor's. */
export async function userBreachOf(
  context: ReadContext,
  item: Pick<LimitedItem, 'userId' | 'kind' | 'audMinor'> & { companyId?: string },
): Promise<Breach | undefined> {
  const { userId, kind, audMinor, companyId = context.actor.companyId } = item;
  if (userId === null || companyId === null) return undefined;
  const rows = await membersLimitsOf(context.tx, userId, companyId);
  const single = lowest(rows, singleLimitOf(kind));
  if (single !== undefined && audMinor > single) return { limitKind: 'single', limitMinor: single };

  const daily = lowest(rows, 'dailyTotal');
  if (daily === undefined) return undefined;
  const used = await usedMinor(context, { companyId, userId, day: await todayOf(context) });
  return used + audMinor > daily ? { limitKind: 'daily', limitMinor: daily } : undefined;
}

/**
 * Refuses an item above the company's limits, and returns the breach of one above its user's. Anything else is
 * counted at once, under the company's lock, so that concurrent deals cannot share a limit.
 */
export async function claimLimits(
  context: CommandContext,
  subjectId: string,
  item: LimitedItem,
): Promise<Breach | undefined> {
  await context.lockCompany(item.companyId);
  await requireCompanyLimits(context, item);
  const breach = await userBreachOf(context, item);
  if (!breach) await recordUsage(context, subjectId, item);
  return breach;
}

/** What `claimLimits` would do with the item. */
export async function checkLimits(context: ReadContext<User>, item: LimitedItem): Promise<LimitCheck> {
  try {
    await requireCompanyLimits(context, item);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const { code, rule, values } = error;
    const outcome =
      code === limitRefusals.clientAuthorisationNeeded.code ? 'needsClientAuthorisation' : 'refused';
    return { outcome, code, detail: say(rule.text, context.actor.language, values) };
  }
  return {
    outcome: (await userBreachOf(context, item)) ? 'needsApproval' : 'within',
    code: null,
    detail: null,
  };
}
