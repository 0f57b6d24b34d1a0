import { sql } from 'kysely';
import type { CalendarDate } from '#shared/calendar/date';
import { refusals } from '#shared/contract/refusal';
import type { Attachment } from '#shared/files/contract';
import { amountOf, type Money } from '#shared/money/money';
import { closedMonthsFeed } from '#shared/reports/month-end';
import type { ReadContext } from '#gateway/platform/commands/context';
import type { TableOf } from '#gateway/platform/db/tables';
import { feedSource } from '#gateway/platform/feeds/source';
import { readAttachment } from '#gateway/platform/files/store';
import { workAhead } from '#gateway/platform/time/rewind';
import { finalDays } from '../../modules/money/ledger/index.js';
import { sha256 } from './pack/format.js';

/** Its money is the month's profit. */
export interface ClosedMonth extends Money {
  readonly id: string;
  readonly month: string;
  readonly lastDay: CalendarDate;
  readonly isVoid: boolean;
  readonly warnings: string[];
  readonly note: string | null;
  readonly auditPosition: bigint;
  readonly auditHash: string;
  readonly pack: Attachment;
  readonly packSha: string;
  readonly fingerprint: string;
  readonly closedBy: string;
  readonly createdAt: Date;
}

declare module '#gateway/platform/db/tables' {
  interface Tables {
    closedMonths: TableOf<ClosedMonth, 'warnings' | 'pack'>;
  }
}

export const answers = [
  finalDays.answer(() => sql`select last_day from closed_months where not is_void`),
  // The days have been reopened by then. A month that really had ended keeps the closing of its last day.
  workAhead.answer(() => [
    sql`update closed_months as m set is_void = true where not is_void and not exists (
      select from closed_days as d where d.tenant_id = m.tenant_id and d.reopened_by is null and d.day >= m.last_day)`,
  ]),
];

export function lastClosedMonth({ tx }: ReadContext): Promise<ClosedMonth | undefined> {
  return tx
    .selectFrom('closedMonths')
    .selectAll()
    .where('isVoid', '=', false)
    .orderBy('month', 'desc')
    .limit(1)
    .executeTakeFirst();
}

const packNameOf = ({ pack, isVoid }: ClosedMonth) => (isVoid ? `Void ${pack.name}` : pack.name);

export async function packOf(context: ReadContext, id: string) {
  const closed = await context.tx
    .selectFrom('closedMonths')
    .selectAll()
    .where('id', '=', id)
    .executeTakeFirstOrThrow(() => refusals.notFound());
  const file = await readAttachment(context, [closed.pack], closed.pack.id);
  return { closed, file: { ...file, name: packNameOf(closed) } };
}

/** A chain that was written again from some entry on is whole by itself, but no longer has the hash that a pack took. */
export async function checkClosedMonths(context: ReadContext): Promise<string[]> {
  const { rows } = await sql<{ id: string; isInChain: boolean }>`
    select id, audit_position = 0 or exists (select from audit_log where position = audit_position and hash = audit_hash) as is_in_chain
    from closed_months order by seq`.execute(context.tx);
  const problems = [];
  for (const { id, isInChain } of rows) {
    const { closed, file } = await packOf(context, id);
    if (sha256(file.content) !== closed.packSha)
      problems.push(`The audit pack of ${closed.month} has been altered.`);
    if (!isInChain)
      problems.push(
        `Audit entry ${closed.auditPosition} no longer has the hash that the pack of ${closed.month} took.`,
      );
  }
  return problems;
}

export const closedMonthRows = feedSource({
  feed: closedMonthsFeed,
  scope: 'tenant',
  // One is voided as its days are reopened.
  topics: ['closedMonth', 'closedDay'],
  totals: true,
  query: (tx) => tx.selectFrom('closedMonths').selectAll(),
  present: (closed) => ({
    ...closed,
    status: closed.isVoid ? ('void' as const) : ('closed' as const),
    currencyCode: closed.currency,
    profit: amountOf(closed),
    creationTime: closed.createdAt.toISOString(),
    packName: packNameOf(closed),
    packSha256: closed.packSha,
  }),
});
