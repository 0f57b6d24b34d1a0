import type { BodyOf } from '#shared/contract/endpoint';
import {
  creditRefusals,
  type decideLimits as decideCall,
  type FacilityTerms,
  type freezeFacility as freezeCall,
} from '#shared/modules/money/credit/contract';
import { describeMoney, fitsCurrency, money, parseMoney } from '#shared/money/money';
import type { CommandContext } from '#gateway/platform/commands/context';
import { InvalidInput } from '#gateway/platform/http/input';
import { newReference } from '#gateway/platform/records/reference';
import { ABSENT, requireVersion } from '#gateway/platform/records/versions';
import { lockClient } from '../../../parties/clients/index.js';
import { tenantOf } from '../../../parties/tenants/index.js';
import { advance, decideLimit, requireFirstRequest, withLimit, type Facility } from '../facility.js';
import { askForLimitApproval } from '../notices.js';
import { facilities, findFacility } from '../store.js';

export function minorIn(currency: string, field: string, amount: string): bigint {
  if (!fitsCurrency(amount, currency))
    throw new InvalidInput({ [field]: [`This has too many decimals for ${currency}`] });
  return parseMoney(amount, currency).minor;
}

/** New terms bind new drawdowns only. It tells nobody, so that a file of them makes one notice. */
export async function saveTerms(
  context: CommandContext,
  companyId: string,
  terms: FacilityTerms & { expectedVersion?: number },
): Promise<Facility> {
  if ((await lockClient(context, companyId)).category !== 'enterprise')
    throw creditRefusals.facilityForBusinesses();
  const before = await findFacility(context, companyId);
  requireVersion(terms.expectedVersion, before?.timeline.length ?? ABSENT);

  const currency = before?.currency ?? (await tenantOf(context)).baseCurrency;
  const {
    interestPercent,
    penaltyPercent,
    maxTenorWeeks,
    marginPercent = before?.marginPercent ?? '0',
  } = terms;
  const feeMinor = terms.fee === undefined ? (before?.feeMinor ?? 0n) : minorIn(currency, 'fee', terms.fee);
  const limitMinor = minorIn(currency, 'limit', terms.limit);
  const base =
    before ??
    ({
      id: companyId,
      companyId,
      referenceNo: newReference('CF'),
      status: 'active',
      limitMinor: 0n,
      requestedMinor: null,
      timeline: [],
      createdAt: context.now,
    } as const);
  const changed = {
    ...base,
    currency,
    interestPercent,
    penaltyPercent,
    marginPercent,
    maxTenorWeeks,
    feeMinor,
  };
  const note = `${describeMoney(money(currency, limitMinor))} at ${interestPercent}%, up to ${maxTenorWeeks} weeks`;
  const after = withLimit(advance(changed, 'termsSet', context, note), limitMinor, context);
  return before ? facilities.update(context, before, after) : facilities.insert(context, after);
}

export async function setFacility(...given: Parameters<typeof saveTerms>): Promise<Facility> {
  const facility = await saveTerms(...given);
  if (facility.timeline.at(-1)?.step === 'limitRequested')
    await askForLimitApproval(given[0], facility.id, facility.referenceNo);
  return facility;
}

export async function setMargin(
  context: CommandContext,
  id: string,
  marginPercent: string,
  expectedVersion?: number,
): Promise<Facility> {
  const facility = await facilities.lock(context, id, expectedVersion);
  return facilities.update(context, facility, {
    ...advance(facility, 'termsSet', context, `Margin ${marginPercent}%`),
    marginPercent,
  });
}

export async function freezeFacility(
  context: CommandContext,
  id: string,
  input: BodyOf<typeof freezeCall>,
): Promise<Facility> {
  const facility = await facilities.lock(context, id, input.expectedVersion);
  return facilities.update(
    context,
    facility,
    advance(facility, input.frozen ? 'frozen' : 'activated', context, input.reason),
  );
}

export async function decideLimits(context: CommandContext, input: BodyOf<typeof decideCall>): Promise<null> {
  for (const { id, expectedVersion } of input.facilities.toSorted((one, other) =>
    one.id < other.id ? -1 : 1,
  )) {
    const facility = await facilities.lock(context, id, expectedVersion);
    if (input.approved && expectedVersion === undefined) requireFirstRequest(facility);
    await facilities.update(context, facility, decideLimit(facility, input.approved, context, input.reason));
  }
  return null;
}
