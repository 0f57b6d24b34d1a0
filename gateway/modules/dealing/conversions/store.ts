import { sql } from 'kysely';
import { CORRECTION_STEPS } from '#shared/modules/dealing/conversions/contract';
import type { ReadContext } from '#gateway/platform/commands/context';
import type { TableOf } from '#gateway/platform/db/tables';
import { recordStore } from '#gateway/platform/records/record-store';
import { UNSETTLED, type Conversion } from './conversion.js';
import { watchAmendment } from './proposals.js';

declare module '#gateway/platform/db/tables' {
  interface Tables {
    conversions: TableOf<Conversion, 'timeline' | 'amendment' | 'correction' | 'pastMarket'>;
  }
}

export const conversions = recordStore<Conversion>({
  table: 'conversions',
  topic: 'conversion',
  jsonColumns: ['amendment', 'correction', 'pastMarket'],
  staffOnlySteps: CORRECTION_STEPS,
  proposals: [watchAmendment],
});

/** Spelled out, so that a kept plan can use the indexes of open deals. */
export const IS_UNSETTLED = sql<boolean>`status in (${sql.join(UNSETTLED.map((status) => sql.lit(status)))})`;

/** Oldest first. */
export async function unsettledConversions({ tx }: ReadContext, companyId: string): Promise<Conversion[]> {
  const rows = await tx
    .selectFrom('conversions')
    .selectAll()
    .where('companyId', '=', companyId)
    .where(IS_UNSETTLED)
    .orderBy('seq')
    .execute();
  return rows.map(({ tenantId, seq, ...conversion }) => conversion);
}

/** The ids of its family, and of each family that it was corrected out of. */
export async function kinOf(
  context: ReadContext,
  { familyId }: Pick<Conversion, 'familyId'>,
): Promise<string[]> {
  const family = await context.tx
    .selectFrom('conversions')
    .select(['id', 'correctsId'])
    .where('familyId', '=', familyId)
    .execute();
  const wrongId = family.find(({ id }) => id === familyId)?.correctsId;
  const earlier = wrongId ? await kinOf(context, await conversions.get(context, wrongId)) : [];
  return [...family.map(({ id }) => id), ...earlier];
}

/** When it was agreed, which for a corrected deal is when the wrong one was. Null for one from another system. */
export async function executedAtOf(context: ReadContext, deal: Conversion): Promise<Date | null> {
  if (deal.correctsId) return executedAtOf(context, await conversions.get(context, deal.correctsId));
  const isMovedIn = deal.parentId === null && deal.timeline[0]?.step === 'carriedOver';
  return isMovedIn ? null : (deal.dealtAt ?? deal.createdAt);
}
