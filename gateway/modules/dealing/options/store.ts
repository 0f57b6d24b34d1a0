import type { ReadContext } from '#gateway/platform/commands/context';
import type { TableOf } from '#gateway/platform/db/tables';
import { recordStore } from '#gateway/platform/records/record-store';
import { LIVE, type Option } from './option.js';
import { watchOption, watchQuotation } from './proposals.js';
import type { Quotation } from './quotation.js';

declare module '#gateway/platform/db/tables' {
  interface Tables {
    optionQuotations: TableOf<Quotation, 'timeline' | 'terms' | 'expiries' | 'quote' | 'attachments'>;
    options: TableOf<Option, 'timeline' | 'terms' | 'touch' | 'fixing' | 'missedCut'>;
  }
}

export const quotations = recordStore<Quotation>({
  table: 'optionQuotations',
  topic: 'optionQuotation',
  jsonColumns: ['terms', 'expiries', 'quote', 'attachments'],
  proposals: [watchQuotation],
});
export const options = recordStore<Option>({
  table: 'options',
  topic: 'option',
  jsonColumns: ['terms', 'touch', 'fixing', 'missedCut'],
  proposals: [watchOption],
});

/** One company's, or the whole tenant's, soonest first. */
export function liveOptions({ tx }: ReadContext, companyId?: string): Promise<Option[]> {
  const query = tx
    .selectFrom('options')
    .selectAll()
    .where('status', 'in', LIVE)
    .orderBy('expiryDate')
    .orderBy('seq');
  return (companyId ? query.where('companyId', '=', companyId) : query).execute();
}

/** Every expiry of one structure, in order. */
export function optionsOf({ tx }: ReadContext, quotationId: string): Promise<Option[]> {
  return tx.selectFrom('options').selectAll().where('quotationId', '=', quotationId).orderBy('seq').execute();
}
