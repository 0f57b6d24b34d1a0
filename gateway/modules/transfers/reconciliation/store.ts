import { sql, type Generated } from 'kysely';
import type { CalendarDate } from '#shared/calendar/date';
import type { Money } from '#shared/money/money';
import {
  reconciliationRefusals,
  type DifferenceKind,
  type IMPORT_STATUSES,
  type ImportedStatement,
  type ITEM_STATUSES,
  type MATCH_STATUSES,
} from '#shared/modules/transfers/reconciliation/contract';
import type { CommandContext } from '#gateway/platform/commands/context';
import type { TableOf } from '#gateway/platform/db/tables';
import { proposalStore } from '#gateway/platform/proposals/store';
import type { CauseColumns } from '../../money/ledger/index.js';
import { filedPayments } from './questions.js';

interface Matchable extends Money {
  readonly id: string;
  readonly status: (typeof ITEM_STATUSES)[number];
  readonly matchId: string | null;
  readonly byHandOnly: boolean;
}

export interface Line extends Matchable {
  readonly accountId: string;
  readonly format: string;
  readonly day: CalendarDate;
  readonly valueDate: CalendarDate;
  readonly reference: string;
  readonly bankReference: string;
  readonly counterparty: string;
  readonly description: string;
  readonly handled: boolean;
  readonly noticeReference: string | null;
  readonly creditReference: string | null;
}

export interface Match {
  readonly id: string;
  readonly status: (typeof MATCH_STATUSES)[number];
  readonly how: 'automatic' | 'manual';
  readonly reason: string;
  readonly reference: string;
  readonly currency: string;
  readonly bankMinor: bigint;
  readonly bookMinor: bigint;
  readonly postAs: DifferenceKind | null;
  readonly lines: number;
  readonly entries: number;
  readonly bankDate: CalendarDate | null;
  readonly bookDate: CalendarDate | null;
  readonly proposedBy: string | null;
  readonly decidedBy: string | null;
  readonly comments: { by: string; at: string; text: string }[];
  readonly version: number;
  readonly createdAt: Date;
}

export interface Import {
  readonly id: string;
  readonly referenceNo: string;
  readonly status: (typeof IMPORT_STATUSES)[number];
  readonly fileName: string;
  readonly statements: ImportedStatement[];
  readonly content: string | null;
  readonly uploadedBy: string | null;
  readonly decidedBy: string | null;
  readonly reason: string | null;
  readonly createdAt: Date;
}

export interface Span {
  readonly accountId: string;
  readonly fromDay: CalendarDate;
  readonly toDay: CalendarDate;
  readonly openingMinor: bigint | null;
  readonly closingMinor: bigint | null;
}

declare module '#gateway/platform/db/tables' {
  interface Tables {
    statementLines: TableOf<Line>;
    bookEntries: TableOf<Omit<Matchable, 'id'> & CauseColumns & { id: Generated<string>; postedAt: Date }>;
    matches: TableOf<Match, 'comments'>;
    statementImports: TableOf<Import, 'statements'>;
    bankStatements: TableOf<Span>;
  }
}

const refusals = { made: reconciliationRefusals.secondPersonReconciles };
export const waitingStatements = proposalStore(['statement'], { refusals });
export const proposedMatches = proposalStore(['match'], { refusals });

/** All of a tenant's lines and matches change under this lock. It comes before any company's. */
export async function takeTurn({ tx, tenantId }: CommandContext): Promise<void> {
  await sql`select pg_advisory_xact_lock(hashtextextended(${`reconciling ${tenantId}`}, 0))`.execute(tx);
}

/** One event stands for any number of lines, so its feeds reload. */
export function announce(context: CommandContext, verb: string, id: string, after?: object): void {
  context.changed({ type: `reconciliation.${verb}`, id, staffOnly: true, after });
}

export const ROWS_PER_STATEMENT = 5000;

export interface Entry extends Matchable, CauseColumns {
  readonly seq: bigint;
  readonly day: CalendarDate;
  readonly reference: string;
  readonly counterparty: string;
  /** The bank's own reference for it, if the bank has reported it. */
  readonly creditReference: string | null;
  /** The bank file or debit file that it went in. */
  readonly fileReference: string | null;
}

/** Book entries, with what a bank would call them. */
export const describedEntries = () => sql<Entry>`(
  select e.*, (e.posted_at at time zone (select time_zone from tenants))::date as day,
    coalesce(r.reference, '') as reference, coalesce(r.counterparty, '') as counterparty, r.credit_reference, r.file_reference
  from book_entries as e left join lateral (
    select p.reference_no, p.payee ->> 'name', null, (
      select f.reference_no from ${filedPayments.rows()} as f where f.bank_reference = p.bank_reference
    ) from payments as p where e.cause_kind = 'payment' and p.id = e.cause_id
    union all select reference_no, payer_name, bank_reference, (select reference_no from debit_files where id = d.debit_file_id)
      from deposits as d where e.cause_kind = 'deposit' and id = e.cause_id
    union all select reference_no, payer_name, bank_reference, null from bank_credits where e.cause_kind = 'bankCredit' and id = e.cause_id
    union all select reference_no, payer_name, null, null from refunds where e.cause_kind = 'refund' and id = e.cause_id
    union all select reference_no, provider_name, null, null from cash_transfers where e.cause_kind = 'cashTransfer' and id = e.cause_id
    limit 1
  ) as r (reference, counterparty, credit_reference, file_reference) on true)`;
