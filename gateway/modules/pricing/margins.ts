import { sql } from 'kysely';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import type { TableOf } from '#gateway/platform/db/tables';

export type MarginKind = 'spot' | 'order';

/** Percentages, as decimal strings. */
export type Margins = Readonly<Record<MarginKind, string>>;

declare module '#gateway/platform/db/tables' {
  interface Tables {
    margins: TableOf<{ companyId: string | null; percents: Partial<Margins> }, 'percents'>;
  }
}

export const MARGINS_CHANGED = 'margin.changed';

/** A company's own margin beats the tenant's. With neither, there is none. */
export async function marginsOf({ tx }: ReadContext, companyId: string): Promise<Margins> {
  const rows = await tx
    .selectFrom('margins')
    .select('percents')
    .where((where) => where.or([where('companyId', '=', companyId), where('companyId', 'is', null)]))
    .orderBy(sql`company_id nulls first`)
    .execute();
  return rows.reduce<Margins>((margins, row) => ({ ...margins, ...row.percents }), { spot: '0', order: '0' });
}

/** With no company, sets the tenant's own. */
export async function setMargins(
  context: CommandContext,
  companyId: string | null,
  margins: Partial<Margins>,
): Promise<void> {
  const percents = JSON.stringify(margins);
  await context.tx
    .insertInto('margins')
    .values({ companyId, percents })
    .onConflict((conflict) => conflict.columns(['tenantId', 'companyId']).doUpdateSet({ percents }))
    .execute();
  context.changed({
    type: MARGINS_CHANGED,
    id: companyId ?? context.tenantId,
    staffOnly: true,
    after: margins,
  });
}
