import { conversionRefusals } from '#shared/conversions/contract';
import { depositRefusals } from '#shared/deposits/contract';
import { describeMoney, money } from '#shared/money/money';
import { soldIn } from '#shared/pricing/deal';
import type { CommandContext } from '#gateway/platform/commands/context';
import { requireDebitInTime } from '../../deposits/index.js';
import { requestFunds, reserveFunds } from '../../funding/index.js';
import { availableMinor, post } from '../../ledger/index.js';
import { tenantOf } from '../../tenants/index.js';
import { fundingOpensOn, type Conversion } from '../conversion.js';
import { marginTransferOf } from '../postings.js';

/** Refuses a way of paying that could not bring this conversion's money in on time. */
export async function requirePayable(context: CommandContext, conversion: Conversion): Promise<void> {
  const { companyId, settlementType, settlementDate, sellCurrency: currency } = conversion;
  if (settlementType === 'payId' && currency !== 'AUD') throw depositRefusals.methodNotOffered({ currency });
  if (settlementType === 'directDebit')
    await requireDebitInTime(context, companyId, soldIn(conversion), settlementDate);
}

/** Holds the sold amount now, or joins the queue for it. */
export async function claimFunds(
  context: CommandContext,
  conversion: Conversion,
  when: 'now' | 'later',
): Promise<void> {
  const { id: ownerId, companyId, priority, settlementDate: dueDate } = conversion;
  const claim = {
    companyId,
    ownerKind: 'conversion',
    ownerId,
    amount: soldIn(conversion),
    dueDate,
    priority,
  };
  if (when === 'now') return reserveFunds(context, claim);
  return requestFunds(context, { ...claim, opensOn: fundingOpensOn(conversion, await tenantOf(context)) });
}

/** Takes initial margin from the wallet or, when `minor` is negative, gives it back. */
export async function moveMargin(
  context: CommandContext,
  conversion: Conversion,
  cause: string,
  minor: bigint,
): Promise<void> {
  const { id, companyId, marginCurrency } = conversion;
  if (minor > 0n && minor > (await availableMinor(context, companyId, marginCurrency)))
    throw conversionRefusals.initialMarginShort({ amount: describeMoney(money(marginCurrency, minor)) });
  await post(context, `conversion:${id}:${cause}`, [marginTransferOf(conversion, minor)]);
}
