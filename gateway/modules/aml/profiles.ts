import { DateTime } from 'luxon';
import type { AmlProfileInput, RiskRating } from '#shared/aml/profile';
import type { CalendarDate } from '#shared/calendar/date';
import { refusals } from '#shared/contract/refusal';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { getCompany } from '../clients/index.js';
import { tenantOf } from '../tenants/index.js';
import { amlProfileOf, type AmlProfile } from './store.js';

export async function nextReviewFor(context: ReadContext, rating: RiskRating): Promise<CalendarDate> {
  const { timeZone, settings } = await tenantOf(context);
  return DateTime.fromJSDate(context.now, { zone: timeZone })
    .plus({ months: settings.reviewMonths[rating] })
    .toFormat('yyyy-MM-dd');
}

/** Replaces a company's AML settings and declared profile. */
export async function setAmlProfile(
  context: CommandContext,
  companyId: string,
  input: AmlProfileInput,
  expectedVersion?: number,
): Promise<AmlProfile> {
  await context.lockCompany(companyId);
  await getCompany(context, companyId);
  const before = await amlProfileOf(context, companyId);
  const version = before?.version ?? 0;
  if (expectedVersion !== undefined && expectedVersion !== version) throw refusals.changedSinceRead();

  const after: AmlProfile = {
    companyId,
    riskRating: input.riskRating,
    industry: input.industry || null,
    paymentCycle: input.paymentCycle ?? null,
    nextReviewDate: input.nextReviewDate ?? (await nextReviewFor(context, input.riskRating)),
    lei: input.lei || null,
    expectedMonthlyVolume: input.expectedMonthlyVolume ?? null,
    expectedCountries: [...new Set(input.expectedCountries)],
    version: version + 1,
  };
  await context.tx
    .insertInto('amlProfiles')
    .values(after)
    .onConflict((conflict) => conflict.column('companyId').doUpdateSet(after))
    .execute();
  context.changed({ type: 'amlProfile.changed', id: companyId, staffOnly: true, before, after });
  return after;
}
