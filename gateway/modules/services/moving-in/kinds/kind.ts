import type { z } from 'zod';
import type { CalendarDate } from '#shared/calendar/date';
import type { Money } from '#shared/money/money';
import type { User } from '#gateway/platform/actor';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import type { Pricer } from '../../../market/pricing/index.js';
import type { Cause } from '../../../money/ledger/index.js';

/** What a row's rules may use. */
export interface RowCheck {
  readonly context: ReadContext;
  readonly pricer: Pricer;
  readonly values: Readonly<Record<string, string>>;
  /** Empty while the row's client is not known. */
  readonly companyId: string;
  readonly today: CalendarDate;
  readonly baseCurrency: string;
  /** What the file's earlier rows have claimed, by a key of the rule's own. */
  readonly claimed: Map<string, bigint>;
  readonly refuse: (field: string, problem: string) => undefined;
  /** Refuses each field that the schema faults. */
  readonly parse: <Schema extends z.ZodType>(schema: Schema, input: unknown) => z.output<Schema> | undefined;
}

/** A row that passed. */
export interface Item {
  /** The same for the same thing, so that it cannot come in twice. */
  readonly key: string;
  readonly amount?: Money;
  /** It comes in as it is, but whoever uploads and approves it should know this. */
  readonly warning?: string;
  /** Returns the client's id. `cause` is for a journal. */
  bringIn(context: CommandContext<User>, cause: Extract<Cause, { kind: 'moveIn' }>): Promise<string>;
}

export type Kind = (row: RowCheck) => Item | undefined | Promise<Item | undefined>;
