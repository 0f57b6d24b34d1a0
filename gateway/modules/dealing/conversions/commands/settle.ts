import { SYSTEM } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import { withdrawApproval } from '../../../money/approvals/index.js';
import { isReserved, meetRequests, spendFunds } from '../../../money/funding/index.js';
import { post } from '../../../money/ledger/index.js';
import { settleUsage } from '../../../money/limits/index.js';
import { tenantOf } from '../../../parties/tenants/index.js';
import {
  advance,
  can,
  drawsOnWallet,
  isDue,
  isPastCutOff,
  isUnsettled,
  type Conversion,
} from '../conversion.js';
import { tellClient } from '../notices.js';
import { settlementOf } from '../postings.js';
import { conversions } from '../store.js';
import { moveMargin } from './fund.js';

/** Ends whatever amendment is waiting, when events have overtaken it. */
export async function dropAmendment(context: CommandContext, conversion: Conversion): Promise<Conversion> {
  if (!conversion.amendment) return conversion;
  await withdrawApproval(context, conversion.id);
  return {
    ...advance(conversion, 'amendmentWithdrawn', { actor: SYSTEM, now: context.now }),
    amendment: null,
  };
}

/** Moves the principal of a funded conversion whose day has come, and reserves the proceeds for what is bound to it. */
export async function settleIfDue(context: CommandContext, conversion: Conversion): Promise<Conversion> {
  if (!conversion.funded || !isDue(conversion, await tenantOf(context), context.now)) return conversion;
  const { id, companyId, buyCurrency, marginCurrency, marginMinor } = conversion;
  const settled = {
    ...advance(await dropAmendment(context, conversion), 'settled', context),
    marginMinor: 0n,
  };
  await spendFunds(context, id);
  await post(context, { kind: 'conversion', id, step: 'settled' }, settlementOf(conversion));
  await moveMargin(context, conversion, 'marginReleased', -marginMinor);
  await meetRequests(context, companyId, buyCurrency, id);
  if (marginMinor > 0n && marginCurrency !== buyCurrency)
    await meetRequests(context, companyId, marginCurrency);
  await settleUsage(context, id);
  await tellClient(context, settled, 'settled');
  return settled;
}

/** Brings an unsettled conversion up to date with its money and the clock. The caller saves it. */
export async function progress(context: CommandContext, conversion: Conversion): Promise<Conversion> {
  const tenant = await tenantOf(context);
  let next = conversion;
  if (!next.funded) {
    if (drawsOnWallet(next, tenant, context.now))
      await meetRequests(context, next.companyId, next.sellCurrency);
    if (await isReserved(context, next.id)) next = { ...advance(next, 'funded', context), funded: true };
  }
  if (!next.funded && can(next, 'overdue') && isPastCutOff(next, tenant, context.now)) {
    next = advance(next, 'overdue', context);
    await tellClient(context, next, 'overdue');
  }
  return settleIfDue(context, next);
}

export async function progressConversion(context: CommandContext, id: string): Promise<Conversion> {
  const conversion = await conversions.lock(context, id);
  const next = isUnsettled(conversion) ? await progress(context, conversion) : conversion;
  return next === conversion ? conversion : conversions.update(context, conversion, next);
}
