import { sql } from 'kysely';
import { REVIEW_NOTICE_DAYS } from '#shared/modules/compliance/due-diligence/contract';
import type { AmlProfileInput, RiskRating } from '#shared/modules/compliance/due-diligence/profile';
import { addDays, addMonths, type CalendarDate } from '#shared/calendar/date';
import { dateIn } from '#shared/calendar/zone';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { requireVersion } from '#gateway/platform/records/versions';
import { getCompany } from '../../parties/clients/index.js';
import { usersWith } from '../../parties/identity/index.js';
import { notify } from '../../parties/notifications/index.js';
import { tenantOf, todayOf } from '../../parties/tenants/index.js';
import { amlProfileOf, type AmlProfile } from './store.js';

async function nextReviewFor(context: ReadContext, rating: RiskRating): Promise<CalendarDate> {
  const { timeZone, settings } = await tenantOf(context);
  return addMonths(dateIn(timeZone, context.now), settings.compliance.reviewMonths[rating]);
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
  requireVersion(expectedVersion, version);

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
  return save(context, before, after);
}

/** An approved review sets the rating, and the next review follows from it. */
export async function recordReviewed(
  context: CommandContext,
  companyId: string,
  riskRating: RiskRating,
): Promise<AmlProfile> {
  const before = await amlProfileOf(context, companyId);
  if (!before) return setAmlProfile(context, companyId, { riskRating });
  return save(context, before, {
    ...before,
    riskRating,
    nextReviewDate: await nextReviewFor(context, riskRating),
    version: before.version + 1,
  });
}

/** A client with no profile is due already. The caller has locked the company. */
export async function requireReviewNow(context: CommandContext, companyId: string): Promise<void> {
  const [before, today] = [await amlProfileOf(context, companyId), await todayOf(context)];
  if (before && before.nextReviewDate > today)
    await save(context, before, { ...before, nextReviewDate: today, version: before.version + 1 });
}

export async function remindOfReviews(context: CommandContext): Promise<void> {
  const today = await todayOf(context);
  const due = await context.tx
    .updateTable('amlProfiles')
    .set({ remindedFor: sql`next_review_date` })
    .where('nextReviewDate', '<=', addDays(today, REVIEW_NOTICE_DAYS))
    .where(sql<boolean>`reminded_for is distinct from next_review_date`)
    .returning(['companyId', 'nextReviewDate'])
    .execute();
  for (const { companyId, nextReviewDate } of due) {
    await notify(context, await usersWith(context, 'COMPLIANCE.DD-APPROVAL:create', null), {
      text: 'The review of {{client}} is due on {{nextReviewDate}}',
      values: { client: (await getCompany(context, companyId)).name, nextReviewDate },
      link: { kind: 'amlSettings', id: companyId },
    });
  }
}

async function save(
  context: CommandContext,
  before: AmlProfile | undefined,
  after: AmlProfile,
): Promise<AmlProfile> {
  await context.tx
    .insertInto('amlProfiles')
    .values(after)
    .onConflict((conflict) => conflict.column('companyId').doUpdateSet(after))
    .execute();
  context.changed({ type: 'amlProfile.changed', id: after.companyId, staffOnly: true, before, after });
  return after;
}
