import { refusals } from '#shared/contract/refusal';
import {
  limitSettingRefusals,
  SELF_SET_CEILING,
  type LimitChanges,
} from '#shared/modules/money/limits/contract';
import { describeMoney, parseMoney } from '#shared/money/money';
import type { User } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import { getCompany } from '../../parties/clients/index.js';
import { findMembership, lockMembership } from '../../parties/identity/index.js';
import { setLimits, type LimitHolder, type LimitValues } from './store.js';

const CEILING = parseMoney(SELF_SET_CEILING, 'AUD');
const AMOUNTS = ['singleConversion', 'singlePayment', 'dailyTotal', 'hedging', 'maxUnrealisedLoss'] as const;

function valuesOf(changes: LimitChanges): Partial<LimitValues> {
  const amounts = AMOUNTS.map((name) => {
    const amount = changes[name];
    return [name, typeof amount === 'string' ? parseMoney(amount, 'AUD').minor : amount] as const;
  });
  const { tenorDays, initialMarginPercent } = changes;
  const values = { ...Object.fromEntries(amounts), tenorDays, initialMarginPercent };
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined));
}

/** Removing a limit raises it too. */
function raises(before: LimitValues, values: Partial<LimitValues>): boolean {
  return AMOUNTS.some((name) => {
    const [was, is] = [before[name], values[name]];
    return was !== null && is !== undefined && (is === null || is > was);
  });
}

async function change(context: CommandContext<User>, holder: LimitHolder, changes: LimitChanges) {
  const { actor, tx } = context;
  if (actor.kind === 'client' && holder.companyId !== actor.companyId) throw refusals.notFound();
  await context.lockCompany(holder.companyId);

  const values = valuesOf(changes);
  const singles = [values.singleConversion, values.singlePayment];
  if (holder.setBy === 'company' && singles.some((minor) => (minor ?? 0n) > CEILING.minor))
    throw limitSettingRefusals.limitAboveCeiling({ limit: describeMoney(CEILING) });

  if (holder.holderId === (await findMembership(context, actor.id, holder.companyId))?.id) {
    const before = await tx
      .selectFrom('limits')
      .selectAll()
      .where((where) => where.and(holder))
      .executeTakeFirst();
    if (before && raises(before, values)) throw limitSettingRefusals.cannotRaiseOwnLimit();
  }
  await setLimits(context, holder, values, changes.expectedVersion);
  return { id: holder.holderId };
}

export async function changeCompanyLimits(
  context: CommandContext<User>,
  companyId: string,
  setBy: LimitHolder['setBy'],
  changes: LimitChanges,
) {
  await getCompany(context, companyId);
  return change(context, { companyId, holderId: companyId, setBy }, changes);
}

export async function changeMemberLimits(
  context: CommandContext<User>,
  memberId: string,
  changes: LimitChanges & { onBehalf?: boolean },
) {
  const { companyId } = await lockMembership(context, memberId);
  const setBy = context.actor.kind === 'staff' && !changes.onBehalf ? 'staff' : 'company';
  return change(context, { companyId, holderId: memberId, setBy }, changes);
}
