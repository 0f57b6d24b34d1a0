import type { ReadContext } from '#gateway/platform/commands/context';
import type { TableOf } from '#gateway/platform/db/tables';
import { recordStore } from '#gateway/platform/records/record-store';
import { UNSETTLED, type Conversion } from './conversion.js';
import { watchAmendment } from './proposals.js';

declare module '#gateway/platform/db/tables' {
  interface Tables {
    conversions: TableOf<Conversion, 'timeline' | 'amendment'>;
  }
}

export const conversions = recordStore<Conversion>({
  table: 'conversions',
  topic: 'conversion',
  jsonColumns: ['amendment'],
  proposals: [watchAmendment],
});

/** One company's, or the whole tenant's, oldest first. */
export async function unsettledConversions({ tx }: ReadContext, companyId?: string): Promise<Conversion[]> {
  const query = tx.selectFrom('conversions').selectAll().where('status', 'in', UNSETTLED).orderBy('seq');
  const rows = await (companyId ? query.where('companyId', '=', companyId) : query).execute();
  return rows.map(({ tenantId, seq, ...conversion }) => conversion);
}
