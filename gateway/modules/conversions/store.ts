import type { ReadContext } from '#gateway/platform/commands/context';
import type { TableOf } from '#gateway/platform/db/tables';
import { recordStore } from '#gateway/platform/records/record-store';
import { UNSETTLED, type Conversion } from './conversion.js';

declare module '#gateway/platform/db/tables' {
  interface Tables {
    conversions: TableOf<Conversion, 'timeline'>;
  }
}

export const conversions = recordStore<Conversion>({ table: 'conversions', topic: 'conversion' });

/** One company's, or the whole tenant's, oldest first. */
export function unsettledConversions({ tx }: ReadContext, companyId?: string): Promise<Conversion[]> {
  const query = tx.selectFrom('conversions').selectAll().where('status', 'in', UNSETTLED).orderBy('seq');
  return (companyId ? query.where('companyId', '=', companyId) : query).execute();
}
