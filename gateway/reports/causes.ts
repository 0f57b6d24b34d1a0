// What a journal's cause says of the business behind it.
import { sql, type RawBuilder } from 'kysely';
import type { RecordKind } from '#shared/reports/books';
import { wordsOf } from '#shared/text/words';
import type { CauseKind, CauseSort } from '../modules/money/ledger/index.js';

export interface Origin {
  readonly recordKind: RecordKind | null;
  readonly recordId: string | null;
  readonly recordReferenceNo: string | null;
}

type Queries = Readonly<Partial<Record<CauseKind, RawBuilder<unknown>>>>;

const staffCreator = sql`case when timeline -> 0 ->> 'byKind' = 'staff' then timeline -> 0 ->> 'by' end`;

/** Each gives: the record's kind, id and reference, then its client, pair, product and dealer. */
const RECORDS: Queries = {
  conversion: sql`select 'conversion', id, reference_no, company_id, pair,
    case when option_id is not null then 'option' when order_id is not null then 'order' else type end,
    case when by_staff then created_by end from conversions`,
  payment: sql`select 'payment', id, reference_no, company_id, null, 'payment', ${staffCreator} from payments`,
  deposit: sql`select 'deposit', id, reference_no, company_id, null, 'deposit', null from deposits`,
  refund: sql`select case kind when 'deposit' then 'deposit' else 'suspense' end, source_id, source_reference_no, company_id, null, null, null from refunds`,
  bankCredit: sql`select 'suspense', id, reference_no, null::uuid, null, null, null from bank_credits`,
  cover: sql`select 'cover', id, reference_no, null::uuid, pair, 'cover',
    coalesce((select c.created_by from conversions as c where c.id = covers.deal_id and c.by_staff), created_by) from covers`,
  marginCall: sql`select 'marginCall', id, reference_no, company_id, null, null, null from margin_calls`,
  loan: sql`select 'loan', id, reference_no, company_id, (select pair from conversions where id = conversion_id), 'creditFacility', ${staffCreator} from loans`,
  option: sql`select 'option', id, reference_no, company_id, pair, 'option', ${staffCreator} from options`,
  cashTransfer: sql`select 'cashTransfer', id, reference_no, null::uuid, null, null, null from cash_transfers`,
  goodwill: sql`select 'goodwill', id, reference_no, company_id, null, null, null from goodwill_credits`,
  manualJournal: sql`select 'manualJournal', id, reference_no, null::uuid, null, null, null from manual_journals`,
  moveIn: sql`select 'moveIn', id, reference_no, null::uuid, null, null, null from moves`,
};

/** Causes that name something which itself belongs to a record. */
const OWNERS: Queries = {
  funding: sql`select owner_kind, owner_id from funding_requests`,
  receivable: sql`select cause_kind, cause_id from receivables`,
};

/**
 * Joins `origin` to the rows aliased `table`, which have a cause's columns. Its own are null for a cause that names
 * no record. Row-level security lets an index serve a comparison with a bare column, but not with a `coalesce` or
 * `case`, so `meant` is a subquery that its limit keeps from being merged.
 */
export function joinOrigin(table: string): RawBuilder<unknown> {
  const among = (choices: Queries, from: RawBuilder<unknown>) =>
    sql.join(
      Object.entries(choices).map(
        ([kind, query]) =>
          sql`${query} where ${from}.cause_kind = ${sql.lit(kind)} and id = ${from}.cause_id`,
      ),
      sql` union all `,
    );
  const row = sql.id(table);
  const owned = sql.join(Object.keys(OWNERS).map((kind) => sql.lit(kind)));
  return sql`
    left join lateral (
      select ${row}.cause_kind, ${row}.cause_id where ${row}.cause_kind not in (${owned})
      union all ${among(OWNERS, row)} limit 1
    ) as meant on true
    left join lateral (${among(RECORDS, sql`meant`)} limit 1)
      as origin (record_kind, record_id, record_reference_no, client_id, pair, product, dealer) on true`;
}

/** Joins `j` to the transfers `t`. Left to itself, the planner reads every journal there is for one day's transfers. */
export const JOIN_JOURNAL = sql`cross join lateral (select * from journals where id = t.journal_id offset 0) as j`;

export function recordOf({ recordKind: kind, recordId: id, recordReferenceNo: referenceNo }: Origin) {
  return kind === null || id === null || referenceNo === null ? null : { kind, id, referenceNo };
}

/** Such as "Conversion: settled". */
export function describeCause({ causeKind, causeStep }: CauseSort): string {
  return wordsOf(causeKind) + (causeStep && `: ${wordsOf(causeStep).toLowerCase()}`);
}
