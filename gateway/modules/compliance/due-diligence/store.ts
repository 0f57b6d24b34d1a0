import type { PaymentCycle, RiskRating } from '#shared/modules/compliance/due-diligence/profile';
import type { CalendarDate } from '#shared/calendar/date';
import type { ReadContext } from '#gateway/platform/commands/context';
import type { TableOf } from '#gateway/platform/db/tables';

export interface AmlProfile {
  readonly companyId: string;
  readonly riskRating: RiskRating;
  readonly industry: string | null;
  readonly paymentCycle: PaymentCycle | null;
  readonly nextReviewDate: CalendarDate;
  readonly lei: string | null;
  /** In the tenant's base currency. */
  readonly expectedMonthlyVolume: string | null;
  readonly expectedCountries: string[];
  readonly version: number;
}

declare module '#gateway/platform/db/tables' {
  interface Tables {
    amlProfiles: TableOf<AmlProfile & { remindedFor: CalendarDate | null }>;
  }
}

export async function amlProfileOf({ tx }: ReadContext, companyId: string): Promise<AmlProfile | undefined> {
  const row = await tx
    .selectFrom('amlProfiles')
    .selectAll()
    .where('companyId', '=', companyId)
    .executeTakeFirst();
  if (!row) return undefined;
  const { tenantId, seq, remindedFor, ...profile } = row;
  return profile;
}
