// One credit can be told of by a notice, by staff and by statements, in any order and under different references.
import { sql } from 'kysely';
import { nameKeyOf } from '#shared/text/fold';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import type { BankCredit } from '../bank-formats/index.js';
import { companiesQuotedIn } from '../../parties/clients/index.js';
import { BANK_REPORTS_WITHIN_MS, receiveBankCredit } from '../deposits/index.js';
import { quotedOn } from './matching.js';
import { takeTurn, type Line } from './store.js';

const NEAR_DAYS = 7;

/** The line repeats what the payer wrote, and names a client or a deposit only if that does. */
async function repeats(context: ReadContext, line: Line, written: string): Promise<boolean> {
  const text = `${line.reference} ${line.description}`;
  if (nameKeyOf(written) === '' || !nameKeyOf(text).includes(nameKeyOf(written))) return false;
  const namesOwner = async (reference: string) =>
    quotedOn({ reference, description: '' }, ['DP']).length > 0 ||
    (await companiesQuotedIn(context, reference)).length > 0;
  return (await namesOwner(written)) || !(await namesOwner(text));
}

/** Reports of this amount, near this day, that no line has claimed and nobody has matched by hand. */
export function unclaimedReports({ tx }: ReadContext, line: Line) {
  return tx
    .selectFrom('bankCredits as c')
    .select(['bankReference', 'paymentReference'])
    .where((where) => where.and({ currency: line.currency, minor: line.minor }))
    .where(
      sql<boolean>`abs(created_at::date - ${line.day}::date) <= ${NEAR_DAYS}
        and not exists (select from statement_lines where credit_reference = c.bank_reference)
        and not exists (
          select from matches as m join book_entries as e on e.match_id = m.id
          where m.how = 'manual' and m.status = 'matched' and m.lines > 0 and e.minor > 0 and e.cause_id in (c.id, c.deposit_id))`,
    )
    .orderBy('seq')
    .execute();
}

export async function reportOf(
  context: ReadContext,
  line: Line,
  reports: Awaited<ReturnType<typeof unclaimedReports>>,
): Promise<string | null> {
  if (reports.some(({ bankReference }) => bankReference === line.bankReference)) return line.bankReference;
  for (const { bankReference, paymentReference } of reports)
    if (await repeats(context, line, paymentReference)) return bankReference;
  const refunds = quotedOn(line, ['RF']);
  return (
    reports.find(({ bankReference }) => refunds.some((refund) => bankReference.startsWith(refund)))
      ?.bankReference ?? null
  );
}

/** Another file may have dated this line differently. */
export async function isCreditedOnAnotherDay({ tx }: ReadContext, line: Line): Promise<boolean> {
  const { rows } = await sql`
    select from statement_lines
    where account_id = ${line.accountId} and day between ${line.day}::date - ${NEAR_DAYS}::integer and ${line.day}::date + ${NEAR_DAYS}::integer
      and day <> ${line.day} and minor = ${line.minor} and credit_reference = ${line.bankReference}
    limit 1`.execute(tx);
  return rows.length > 0;
}

/** The deposits that the line may be, credited by hand too long ago for a new bank credit to be taken for one. */
export async function creditedLongAgo({ tx, now }: ReadContext, line: Line): Promise<string[]> {
  const { rows } = await sql<{ id: string }>`
    select d.id from book_entries as e join deposits as d on d.id = e.cause_id
    where e.status <> 'matched' and e.currency = ${line.currency} and e.minor = ${line.minor}
      and d.bank_reference is null and d.method <> 'directDebit' and d.reference_no <> all(${quotedOn(line, ['DP'])}::text[])
      and abs(e.posted_at::date - ${line.day}::date) <= ${NEAR_DAYS} and e.posted_at < ${new Date(now.getTime() - BANK_REPORTS_WITHIN_MS)}
    order by d.company_id`.execute(tx);
  return rows.map(({ id }) => id);
}

/** Whether the notice repeats another, or tells of a line under that line's own reference. */
async function isKnown({ tx }: CommandContext, bankReference: string): Promise<boolean> {
  const lines = tx.selectFrom('statementLines').select('id');
  if (await lines.where('noticeReference', '=', bankReference).executeTakeFirst()) return true;
  await tx
    .updateTable('statementLines')
    .set({ noticeReference: bankReference })
    .where((where) => where.and({ creditReference: bankReference, noticeReference: null }))
    .execute();
  const credits = tx.selectFrom('bankCredits').select('id');
  return (await credits.where('bankReference', '=', bankReference).executeTakeFirst()) !== undefined;
}

/** A line may have been credited before its notice came, under another reference or none. Each accounts for one notice. */
export async function receiveCreditNotice(context: CommandContext, credit: BankCredit): Promise<void> {
  const { tx, now } = context;
  const { bankReference, amount, paymentReference } = credit;
  // A line that is being credited at this moment would otherwise be unseen, and so would this notice be to it.
  await takeTurn(context);
  if (await isKnown(context, bankReference)) return;
  const credited = await tx
    .selectFrom('statementLines')
    .selectAll()
    .where((where) => where.and({ currency: amount.currency, minor: amount.minor, noticeReference: null }))
    .where(
      sql<boolean>`account_id in (select id from capital_accounts) and day >= ${now}::timestamptz::date - ${NEAR_DAYS}::integer
        and credit_reference is not null
        and not exists (select from statement_lines as other where other.notice_reference = statement_lines.credit_reference)`,
    )
    .orderBy('seq')
    .execute();
  for (const line of credited) {
    if (!(await repeats(context, line, paymentReference))) continue;
    await tx
      .updateTable('statementLines')
      .set({ noticeReference: bankReference })
      .where('id', '=', line.id)
      .execute();
    context.changed({
      type: 'reconciliation.noticed',
      id: line.id,
      staffOnly: true,
      after: { bankReference },
    });
    return;
  }
  await receiveBankCredit(context, credit);
}
