import { sql, type RawBuilder } from 'kysely';
import type { Party } from '#shared/modules/compliance/screening/party';
import type { ReadContext } from '#gateway/platform/commands/context';
import { isAmong } from '#gateway/platform/db/sets';
import { resemblesStop } from '../screening/index.js';
import { accountHolders } from './questions.js';

/** Someone on our books, under the id of the record that names them. */
export interface KnownParty {
  readonly id: string;
  readonly companyId: string;
  readonly clientName: string;
  readonly clientReferenceNo: string;
  readonly party: Party;
}

const firstId = (owner: RawBuilder<unknown>) =>
  sql`(select number from identifications i where ${owner} order by i.seq limit 1)`;

/** An individual's birth date and papers are on its primary contact, who is the same person. */
const CLIENT_AND_PEOPLE = sql`
  select id, id as company_id, 'client' as role, name, country_code, null::date as birth_date,
    coalesce(nullif(profile ->> 'businessNumber', ''), nullif(profile ->> 'companyNumber', '')) as id_number,
    null::jsonb as account, null::uuid as record_id, null as bank_name
  from companies c
  where not (category = 'individual' and exists (select from contacts where company_id = c.id and name = c.name and is_active))
  union all
  select md5(id::text)::uuid, id, 'client', profile ->> 'tradeName', country_code, null, null, null, null, null
  from companies where profile ->> 'tradeName' not in ('', name)
  union all
  select id, company_id, case when is_director or ownership_percent is not null then 'owner' else 'contact' end,
    name, country_code, date_of_birth, ${firstId(sql`i.contact_id = contacts.id`)}, null, id, null
  from contacts where is_active`;

const everyone = () => sql`${CLIENT_AND_PEOPLE}
  union all
  select id, company_id, 'customer', name, country_code, date_of_birth, nullif(identifier, ''), null, id, null
  from customers where removed_at is null
  union all
  select id, company_id, role, name, country_code, null, null, account, null, bank_name from ${accountHolders.rows()} as holders`;

async function select(
  { tx }: ReadContext,
  from: RawBuilder<unknown>,
  rest: RawBuilder<unknown>,
): Promise<KnownParty[]> {
  const { rows } = await sql<Omit<KnownParty, 'party'> & Party>`
    select p.*, c.name as client_name, c.reference_no as client_reference_no
    from (${from}) p join companies c on c.id = p.company_id where ${rest}`.execute(tx);
  return rows.map(({ id, companyId, clientName, clientReferenceNo, ...party }) => ({
    id,
    companyId,
    clientName,
    clientReferenceNo,
    party,
  }));
}

/** The client, its trading name, and those who own it or act for it. They are party to each of its transactions. */
export const partiesOfClient = (context: ReadContext, companyId: string) =>
  select(context, CLIENT_AND_PEOPLE, sql`p.company_id = ${companyId}`);

export const partiesById = (context: ReadContext, ids: readonly string[]) =>
  select(context, everyone(), sql`${isAmong('p.id', ids)} order by array_position(${ids}::uuid[], p.id)`);

/** Those whose account is, or may be, one that this ticket stops. */
export const partiesStoppedBy = (context: ReadContext, alertId: string) =>
  select(
    context,
    everyone(),
    sql`c.archived_at is null and p.account is not null and ${resemblesStop(alertId, sql`p.account`)}`,
  );

export function partiesAfter(context: ReadContext, id: string | null, limit: number): Promise<KnownParty[]> {
  return select(
    context,
    everyone(),
    sql`c.archived_at is null ${id === null ? sql`` : sql`and p.id > ${id}`} order by p.id limit ${limit}`,
  );
}
