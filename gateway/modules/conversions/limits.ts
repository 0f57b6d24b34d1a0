import { addDays, type CalendarDate } from '#shared/calendar/date';
import { tradeDateAt } from '#shared/calendar/zone';
import type { ParsedInputOf } from '#shared/contract/endpoint';
import { Refusal } from '#shared/contract/refusal';
import { conversionRefusals, type checkLimit as checkCall } from '#shared/conversions/contract';
import { parseMoney } from '#shared/money/money';
import { say } from '#shared/text/language';
import type { User } from '#gateway/platform/actor';
import type { ReadContext } from '#gateway/platform/commands/context';
import { getCompany } from '../clients/index.js';
import {
  audMinorOf,
  audMinorOfDeal,
  companyTermsOf,
  requireCompanyLimits,
  userBreachOf,
  type LimitedItem,
} from '../limits/index.js';
import { isBookEntry, type Conversion } from './conversion.js';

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

/** A client's own company, or the one that staff name. */
export async function companyMeant(context: ReadContext, named: string | undefined): Promise<string> {
  const id = context.actor.companyId ?? named;
  if (id === undefined) throw conversionRefusals.clientNotNamed();
  return (await getCompany(context, id)).id;
}

async function itemOf(
  context: ReadContext<User>,
  proposal: Proposal,
  unsettled: boolean,
): Promise<LimitedItem> {
  return {
    companyId: await companyMeant(context, proposal.companyId),
    userId: context.actor.kind === 'client' ? context.actor.id : null,
    kind: 'conversion',
    audMinor: audMinorOf(context, parseMoney(proposal.amount, proposal.currencyCode)),
    unsettled,
  };
}

async function verdictOf({ actor }: ReadContext<User>, check: () => Promise<void>) {
  try {
    await check();
    return { allowed: true, code: null, detail: null };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { allowed: false, code: error.code, detail: say(error.rule.text, actor.language, error.values) };
  }
}

export async function checkLimit(context: ReadContext<User>, proposal: Proposal) {
  const item = await itemOf(context, proposal, true);
  const [{ companyId }, { settlementDate }] = [item, proposal];
  const verdict = await verdictOf(context, async () => {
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
