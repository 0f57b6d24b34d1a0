// Whether an amendment leaves the house carrying more for the client than it did.
import type { Money } from '#shared/money/money';
import { fixedIn } from '#shared/money/deal';
import type { ReadContext } from '#gateway/platform/commands/context';
import { requireNoDebt } from '../../money/funding/index.js';
import { availableMinor } from '../../money/ledger/index.js';
import { audMinorOfDeal, requireUnfundedRoom } from '../../money/limits/index.js';
import { tenantOf } from '../../parties/tenants/index.js';
import { requireEligible } from '../derivative-terms/index.js';
import { drawsOnWallet, isUnsettled, type Conversion } from './conversion.js';
import { marginMinorOf, totalMinorOf, type Plan } from './plan.js';

const sumOf = (amounts: readonly Pick<Money, 'minor'>[]) =>
  amounts.reduce((sum, { minor }) => sum + minor, 0n);

/** Each part is soon due, and the wallet can pay for them all again after the amendment's cost. */
async function staysFunded(context: ReadContext, conversion: Conversion, { parts, charges }: Plan) {
  const { companyId, sellCurrency, sellMinor, marginCurrency, marginMinor, settlementType } = conversion;
  const tenant = await tenantOf(context);
  const costMinor = totalMinorOf(charges) + marginMinorOf(parts) - marginMinor;
  const leftMinor =
    (await availableMinor(context, companyId, sellCurrency)) +
    sellMinor -
    (sellCurrency === marginCurrency ? costMinor : 0n);
  return (
    parts.every(
      (part) => part.type === 'spot' || drawsOnWallet({ ...part, settlementType }, tenant, context.now),
    ) && leftMinor >= parts.reduce((sum, part) => sum + part.sellMinor, 0n)
  );
}

/** A plan that frees a deal's money or enlarges it is tested as a new unfunded deal. One that only delays it needs no debt. */
export async function requireRiskAllowed(
  context: ReadContext,
  conversion: Conversion,
  plan: Plan,
): Promise<void> {
  if (plan.kind === 'cancel' || !isUnsettled(conversion)) return;
  const { id, companyId, funded } = conversion;
  if (plan.rolls && plan.parts[0]?.type === 'forward')
    await requireEligible(context, companyId, ['forward', 'rollover']);
  if (funded && (await staysFunded(context, conversion, plan))) return;
  if (funded || sumOf(plan.parts.map(fixedIn)) > fixedIn(conversion).minor) {
    const audMinor = plan.parts.reduce((sum, part) => sum + audMinorOfDeal(context, part), 0n);
    await requireUnfundedRoom(context, companyId, audMinor, id);
  } else if (plan.rolls) await requireNoDebt(context, companyId);
}
