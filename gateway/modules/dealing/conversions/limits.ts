import { addDays, type CalendarDate } from '#shared/calendar/date';
import { tradeDateAt } from '#shared/calendar/zone';
import type { ParsedInputOf } from '#shared/contract/endpoint';
import { foretold, refusalIn } from '#shared/contract/refusal';
import {
  conversionRefusals,
  type checkLimit as checkCall,
} from '#shared/modules/dealing/conversions/contract';
import { parseMoney, type Money } from '#shared/money/money';
import { pairOf } from '#shared/money/pair';
import { valueIn } from '#shared/money/market';
import { companyActedFor } from '#gateway/platform/acting-for';
import type { User } from '#gateway/platform/actor';
import type { ReadContext } from '#gateway/platform/commands/context';
import { getCompany, type Company } from '../../parties/clients/index.js';
import { debtsOf, requireNotStopped } from '../../money/funding/index.js';
import {
  audMinorOf,
  audMinorOfDeal,
  companyTermsOf,
  requireCompanyLimits,
  userBreachOf,
  type LimitedItem,
} from '../../money/limits/index.js';
import { pricerOf } from '../../market/pricing/index.js';
import { requireEligible } from '../derivative-terms/index.js';
import { isBookEntry, isPaidAsBooked, type Conversion } from './conversion.js';

type Proposal = ParsedInputOf<typeof checkCall>['query'];

export function limitedItemOf(
  context: ReadContext,
  conversion: Conversion,
  userId: string | null,
): LimitedItem {
  const { companyId } = conversion;
  return {
    companyId,
    userId,
    kind: 'conversion',
    audMinor: audMinorOfDeal(context, conversion),
    unsettled: !isBookEntry(conversion),
    unfunded: !isPaidAsBooked(conversion),
  };
}

export async function latestDateFor(context: ReadContext, companyId: string): Promise<CalendarDate> {
  return addDays(tradeDateAt(context.now), (await companyTermsOf(context, companyId)).tenorDays);
}

export async function requireWithinTenor(
  context: ReadContext,
  deal: Pick<Conversion, 'companyId' | 'type' | 'settlementDate'>,
): Promise<void> {
  if (deal.type === 'spot') return;
  const date = await latestDateFor(context, deal.companyId);
  if (deal.settlementDate > date) throw conversionRefusals.tenorExceeded({ date });
}

/** A forward must be open to the client's class, and within its tenor. */
export async function requireMayDealForward(
  context: ReadContext,
  deal: Pick<Conversion, 'companyId' | 'type' | 'settlementDate'>,
): Promise<void> {
  if (deal.type === 'spot') return;
  await requireEligible(context, deal.companyId, [deal.type]);
  await requireWithinTenor(context, deal);
}

/** These calls ignore a company that a client names. */
export const companyMeant = (context: ReadContext, named: string | undefined) =>
  companyActedFor(context, context.actor.companyId ?? named, conversionRefusals.clientNotNamed);

/** Whether any one balance is worth as much. */
async function walletCouldPay(context: ReadContext, companyId: string, amount: Money): Promise<boolean> {
  const balances = await context.tx
    .selectFrom('balances')
    .select(['currency', 'available as minor'])
    .where('companyId', '=', companyId)
    .execute();
  return balances.some(
    (each) => (valueIn(amount.currency, each, context.market)?.minor ?? 0n) >= amount.minor,
  );
}

async function isAfterSpot(context: ReadContext, { currencyCode, settlementDate }: Proposal) {
  const pair = pairOf(currencyCode, currencyCode === 'USD' ? 'AUD' : 'USD');
  return settlementDate !== undefined && settlementDate > (await pricerOf(context)).spotDate(pair);
}

/** With no `settlementType`, a deal that need not stay unsettled is taken to be paid from the wallet if it could be. */
async function isUnfunded(context: ReadContext, companyId: string, proposal: Proposal, unsettled: boolean) {
  const { currencyCode, amount, settlementType } = proposal;
  if (await isAfterSpot(context, proposal)) return true;
  if (settlementType) return settlementType !== 'eWallet';
  return unsettled || !(await walletCouldPay(context, companyId, parseMoney(amount, currencyCode)));
}

async function itemOf(
  context: ReadContext<User>,
  proposal: Proposal,
  unsettled: boolean,
): Promise<LimitedItem> {
  const companyId = await companyMeant(context, proposal.companyId);
  return {
    companyId,
    userId: context.actor.kind === 'client' ? context.actor.id : null,
    kind: 'conversion',
    audMinor: audMinorOf(context, parseMoney(proposal.amount, proposal.currencyCode)),
    unsettled,
    unfunded: await isUnfunded(context, companyId, proposal, unsettled),
  };
}

async function verdictOf({ actor }: ReadContext<User>, check: () => Promise<void>) {
  const refusal = foretold(await refusalIn(check()), actor.language);
  return { allowed: refusal === null, code: null, detail: null, ...refusal };
}

/** A stopped company can still convert from its wallet to pay what it owes. */
export async function requireMayConvert(
  context: ReadContext,
  company: Company,
  deal: Conversion,
): Promise<void> {
  if (company.stoppedFor === null) return;
  const owesIt = (await debtsOf(context, company.id)).some(({ currency }) => currency === deal.buyCurrency);
  if (!(owesIt && isPaidAsBooked(deal) && deal.settlesWhenFunded)) await requireNotStopped(context, company);
}

export async function checkLimit(context: ReadContext<User>, proposal: Proposal) {
  const item = await itemOf(context, proposal, true);
  const [{ companyId }, { settlementDate }] = [item, proposal];
  const verdict = await verdictOf(context, async () => {
    if (item.unfunded) await requireNotStopped(context, await getCompany(context, companyId));
    if (await isAfterSpot(context, proposal)) await requireEligible(context, companyId, ['forward']);
    if (settlementDate) await requireWithinTenor(context, { companyId, type: 'forward', settlementDate });
    await requireCompanyLimits(context, item);
  });
  const { initialMarginPercent } = await companyTermsOf(context, companyId);
  return { ...verdict, initialMarginPercent, latestSettlementDate: await latestDateFor(context, companyId) };
}

export async function checkConversionLimit(context: ReadContext<User>, proposal: Proposal) {
  const item = await itemOf(context, proposal, false);
  const verdict = await verdictOf(context, () => requireCompanyLimits(context, item));
  return { ...verdict, needsApproval: (await userBreachOf(context, item)) !== undefined };
}
