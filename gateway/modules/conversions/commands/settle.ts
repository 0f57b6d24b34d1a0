import type { CommandContext } from '#gateway/platform/commands/context';
import { isReserved, meetRequests, spendFunds } from '../../funding/index.js';
import { post } from '../../ledger/index.js';
import { settleUsage } from '../../limits/index.js';
import { tenantOf } from '../../tenants/index.js';
import { advance, can, isDue, isPastCutOff, type Conversion } from '../conversion.js';
import { tellCreator } from '../notices.js';
import { settlementOf } from '../postings.js';
import { conversions } from '../store.js';

/** Moves the principal of a funded conversion whose day has come, and reserves the proceeds for what is bound to it. */
export async function settleIfDue(context: CommandContext, conversion: Conversion): Promise<Conversion> {
  if (!conversion.funded || !isDue(conversion, await tenantOf(context), context.now)) return conversion;
  const { id, companyId, buyCurrency } = conversion;
  const settled = advance(conversion, 'settled', context);
  await spendFunds(context, id);
  await post(context, `conversion:${id}:settled`, settlementOf(conversion));
  await meetRequests(context, companyId, buyCurrency, id);
  await settleUsage(context, id);
  await tellCreator(context, settled, 'settled');
  return settled;
}

/** Brings an unsettled conversion up to date with its money and the clock. */
export async function progressConversion(context: CommandContext, id: string): Promise<void> {
  const conversion = await conversions.lock(context, id);
  if (!can(conversion, 'settled')) return;

  let next = conversion;
  if (!next.funded && (await isReserved(context, id)))
    next = { ...advance(next, 'funded', context), funded: true };
  if (!next.funded && can(next, 'overdue') && isPastCutOff(next, await tenantOf(context), context.now)) {
    next = advance(next, 'overdue', context);
    await tellCreator(context, next, 'overdue');
  }
  next = await settleIfDue(context, next);
  if (next !== conversion) await conversions.update(context, conversion, next);
}
