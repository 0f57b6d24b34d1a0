import { sql } from 'kysely';
import { redating, workAhead } from '#gateway/platform/time/rewind';
import { walletsOf } from '../../parties/administration/index.js';
import { firstEntry } from '../../parties/tenants/index.js';
import { valuedNoLaterThan } from './value-dates.js';

export const answers = [
  walletsOf.answer((companyId) => sql`select id from balances where company_id = ${companyId}`),
  firstEntry.answer(() => sql`(select id from journals limit 1)`),
  // A journal that was left in the future would follow the journals that spend its money.
  redating({ table: 'journals', columns: ['posted_at'] }),
  redating({ table: 'transfers', columns: ['posted_at'] }),
  redating({ table: 'wallet_entries', columns: ['created_at'] }),
  workAhead.answer((now) => [
    sql`delete from house_checkpoints where as_of > ${now}`,
    ...['journals', 'transfers'].map((table) => valuedNoLaterThan(table, now)),
  ]),
];
