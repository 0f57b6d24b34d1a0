// What a journal's cause, `<kind>:<id>:<step>`, says of the business behind it.
import { sql, type RawBuilder } from 'kysely';
import type { RecordKind } from '#shared/reports/books';
import { wordsOf } from '#shared/text/words';

export interface Origin {
  readonly recordKind: RecordKind | null;
  readonly recordId: string | null;
  readonly recordReferenceNo: string | null;
}

const staffCreator = sql`case when timeline -> 0 ->> 'byKind' = 'staff' then timeline -> 0 ->> 'by' end`;

/** Each gives: the record's kind, id and reference, then its client, pair, product and dealer. */
const RECORDS: Readonly<Record<string, RawBuilder<unknown>>> = {
  conversion: sql`select 'conversion', id, reference_no, company_id, pair,
    case when order_id is null then type else 'order' end, case when by_staff then created_by end from conversions`,
  payment: sql`select 'payment', id, reference_no, company_id, null, 'payment', ${staffCreator} from payments`,
  deposit: sql`select 'deposit', id, reference_no, company_id, null, 'deposit', null from deposits`,
  refund: sql`select case kind when 'deposit' then 'deposit' else 'suspense' end, source_id, source_reference_no, company_id, null, null, null from refunds`,
  bankCredit: sql`select 'suspense', id, reference_no, null::uuid, null, null, null from bank_credits`,
  cover: sql`select 'cover', id, reference_no, null::uuid, pair, null, null from covers`,
  marginCall: sql`select 'marginCall', id, reference_no, company_id, null, null, null from margin_calls`,
  loan: sql`select 'loan', id, reference_no, company_id, (select pair from conversions where id = conversion_id), 'creditFacility', ${staffCreator} from loans`,
  option: sql`select 'option', id, reference_no, company_id, pair, 'option', ${staffCreator} from options`,
  cashTransfer: sql`select 'cashTransfer', id, reference_no, null::uuid, null, null, null from cash_transfers`,
  moveIn: sql`select 'moveIn', id, reference_no, null::uuid, null, null, null from moves`,
};

/** Causes that name something which itself belongs to a record. */
const OWNERS = {
  funding: sql`select owner_kind, owner_id from funding_requests`,
  receivable: sql`select split_part(cause, ':', 1), substring(cause from '^\\w+:([0-9a-f-]{36}):')::uuid from receivables`,
};

/** Joins `origin`, whose columns are null for a cause that names no record. */
export function joinOrigin(causeColumn: string): RawBuilder<unknown> {
  const cause = sql.ref(causeColumn);
  const among = (choices: Readonly<Record<string, RawBuilder<unknown>>>, from: string) =>
    sql.join(
      Object.entries(choices).map(
        ([kind, query]) =>
          sql`${query} where ${sql.raw(from)}.cause_kind = ${sql.lit(kind)} and id = ${sql.raw(from)}.cause_id`,
      ),
      sql` union all `,
    );
  return sql`
    cross join lateral (select split_part(${cause}, ':', 1), substring(${cause} from '^\\w+:([0-9a-f-]{36}):')::uuid offset 0) as named (cause_kind, cause_id)
    left join lateral (${among(OWNERS, 'named')} limit 1) as owner (cause_kind, cause_id) on true
    cross join lateral (select coalesce(owner.cause_kind, named.cause_kind), coalesce(owner.cause_id, named.cause_id)) as meant (cause_kind, cause_id)
    left join lateral (${among(RECORDS, 'meant')} limit 1)
      as origin (record_kind, record_id, record_reference_no, client_id, pair, product, dealer) on true`;
}

export function recordOf({ recordKind: kind, recordId: id, recordReferenceNo: referenceNo }: Origin) {
  return kind === null || id === null || referenceNo === null ? null : { kind, id, referenceNo };
}

/** `conversion:<id>:settled` is "Conversion: settled". */
export function describeCause(cause: string): string {
  const [kind = '', , step = ''] = cause.split(':');
  return wordsOf(kind) + (/^[a-z]/i.test(step) ? `: ${wordsOf(step).toLowerCase()}` : '');
}
