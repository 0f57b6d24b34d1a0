import { sql, type Generated } from 'kysely';
import type { CalendarDate } from '#shared/calendar/date';
import type { PayerDetails } from '#shared/modules/transfers/bank-accounts/fields';
import type { Money } from '#shared/money/money';
import {
  reconciliationRefusals,
  type Candidate,
  type DifferenceKind,
  type IMPORT_STATUSES,
  type ImportedStatement,
  type ITEM_STATUSES,
  type MATCH_STATUSES,
} from '#shared/modules/transfers/reconciliation/contract';
import type { StatementEntry } from '#shared/modules/transfers/statements/contract';
import type { CommandContext } from '#gateway/platform/commands/context';
import type { TableOf } from '#gateway/platform/db/tables';
import { proposalStore } from '#gateway/platform/proposals/store';
import type { CauseColumns } from '../../money/ledger/index.js';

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
  readonly details: LineDetails;
  /** The parts of one batched entry share it. */
  readonly batchId: string | null;
  readonly isInterim: boolean;
  /** A statement with a closing balance has listed it. */
  readonly isWitnessed: boolean;
  /** Whether it is another line over again. Either way it is then no part of the account's balance. */
  readonly repeats: 'maybe' | 'yes' | null;
  /** Why it waits, and what it may be. */
  readonly reason: string | null;
  readonly candidates: (Candidate & { minor: string })[];
  /** Null when it is due to be tried against the books. */
  readonly triedAt: Date | null;
}

type LineDetails = Pick<
  StatementEntry,
  'party' | 'structuredReference' | 'creditedTo' | 'nature' | 'returnReason' | 'itemCount'
> & {
  /** The payer's details, once another file or a notice has added to them. */
  readonly retold?: PayerDetails;
};

/** Cash that a match adds to another account than its own, or with a minus takes from it. The amount is text, for JSON. */
export interface Move {
  readonly accountId: string | null;
  readonly minor: string;
}

export interface Match {
  readonly id: string;
  readonly status: (typeof MATCH_STATUSES)[number];
  readonly how: 'automatic' | 'manual';
  readonly reason: string;
  readonly reference: string;
  readonly currency: string;
  /** The account whose statement it explains. */
  readonly accountId: string | null;
  readonly cashMoves: Move[];
  /** What it will bring into the books when it is approved. */
  readonly expectedIds: string[];
  /** It gives an account its first balance. */
  readonly isOpening: boolean;
  /** Nothing but its amount and day made it. */
  readonly isOnAmount: boolean;
  /** All that a match by hand does, in words. */
  readonly effect: string[];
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

/** A debit or credit of a bank account in the ledger, as something to be found on a statement. */
export interface BookEntry extends Matchable, CauseColumns {
  readonly accountId: string | null;
  readonly postedAt: Date;
  readonly valueDate: CalendarDate;
  /** The bank's notice of it, if the books held it first. */
  readonly noticeReference: string | null;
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
    statementLines: TableOf<Line, 'details' | 'candidates'>;
    bookEntries: TableOf<Omit<BookEntry, 'id'> & { id: Generated<string> }>;
    matches: TableOf<Match, 'comments' | 'cashMoves'>;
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

/** Something has changed that may explain the lines which wait. */
export async function tryWaitingAgain({ tx }: CommandContext): Promise<void> {
  await tx
    .updateTable('statementLines')
    .set({ triedAt: null })
    .where(sql<boolean>`status = 'open' and tried_at is not null`)
    .execute();
}
