import { randomUUID } from 'node:crypto';
import { chunk } from 'es-toolkit/array';
import { sql } from 'kysely';
import { refusals } from '#shared/contract/refusal';
import { RECONCILERS, type ImportedStatement } from '#shared/modules/transfers/reconciliation/contract';
import type { CheckedStatement } from '#shared/modules/transfers/statements/contract';
import { money, parseMoney, type Money } from '#shared/money/money';
import type { User } from '#gateway/platform/actor';
import { toJson } from '#gateway/platform/commands/audit';
import type { CommandContext } from '#gateway/platform/commands/context';
import type { Figures } from '#gateway/platform/proposals/proposal';
import { newReference } from '#gateway/platform/records/reference';
import { capitalAccounts, changeCapitalAccount, getCapitalAccount } from '../cash/index.js';
import { usersWith } from '../../parties/identity/index.js';
import { notify } from '../../parties/notifications/index.js';
import { assess, place, type Placed } from './assess.js';
import { announce, ROWS_PER_STATEMENT, takeTurn, waitingStatements, type Import } from './store.js';

export const LINES_ADDED = 'reconciliation.imported';

async function takeIn(context: CommandContext, id: string, statements: readonly Placed[]): Promise<void> {
  const { tx, actor } = context;
  const assessed = await assess(context, statements);
  for (const { span, lines } of assessed) {
    const account = await getCapitalAccount(context, span.accountId);
    for (const some of chunk(lines, ROWS_PER_STATEMENT)) {
      await sql`
        insert into statement_lines (account_id, currency, format, day, value_date, minor, reference, bank_reference, counterparty, description)
        select ${account.id}, ${account.currency}, l.* from json_to_recordset(${toJson(some)}::json)
          as l (format text, day date, "valueDate" date, minor bigint, reference text, "bankReference" text, counterparty text, description text)`.execute(
        tx,
      );
    }
    const isRepeat = lines.length === 0 && account.balanceDate !== null;
    if (isRepeat) continue;
    await tx.insertInto('bankStatements').values(span).execute();
    if (span.closingMinor !== null && span.toDay < (account.balanceDate ?? '')) continue;
    const balanceMinor =
      span.closingMinor ?? lines.reduce((sum, { minor }) => sum + minor, account.balanceMinor);
    await changeCapitalAccount(context, account.id, {
      balanceMinor,
      balanceDate: [span.toDay, account.balanceDate ?? ''].sort().at(-1) ?? null,
    });
  }
  const summaries = assessed.map(({ summary }) => summary);
  const decidedBy = actor.kind === 'system' ? null : actor.name;
  await tx
    .updateTable('statementImports')
    .set({ status: 'imported', content: null, statements: JSON.stringify(summaries), decidedBy })
    .where('id', '=', id)
    .execute();
  announce(context, 'imported', id, { statements: summaries });
}

function figuresOf(statements: readonly ImportedStatement[]): Figures {
  const totals: Record<string, Money> = {};
  for (const { currencyCode: currency, credits, debits } of statements)
    for (const [label, amount] of [
      [`${currency} in`, credits],
      [`${currency} out`, debits],
    ] as const)
      totals[label] = money(currency, (totals[label]?.minor ?? 0n) + parseMoney(amount, currency).minor);
  return { 'New lines': statements.reduce((sum, { newLines }) => sum + newLines, 0), ...totals };
}

/** Anyone can write a statement, so an uploaded one waits for a second person. So does a bank's own that does not add up. */
export async function importStatements(
  context: CommandContext,
  read: readonly CheckedStatement[],
  accountId?: string,
): Promise<{ id: string }> {
  const { tx, actor, now } = context;
  await takeTurn(context);
  const accounts = await capitalAccounts(context);
  const statements = read.map((statement) => place(statement, accounts, accountId));
  const isTrusted =
    actor.kind === 'system' &&
    statements.every(({ difference, warnings }) => !warnings && !/[1-9]/.test(difference ?? ''));
  const record = {
    id: randomUUID(),
    referenceNo: newReference('ST'),
    status: 'pendingApproval',
    fileName: [...new Set(read.map(({ fileName }) => fileName))].join(', '),
    uploadedBy: actor.kind === 'system' ? null : actor.name,
    decidedBy: null,
    reason: null,
    createdAt: now,
  } as const;
  const summaries = isTrusted ? [] : (await assess(context, statements)).map(({ summary }) => summary);
  await tx
    .insertInto('statementImports')
    .values({
      ...record,
      statements: JSON.stringify(summaries),
      content: isTrusted ? null : JSON.stringify(statements),
    })
    .execute();
  announce(context, 'received', record.id, record);
  if (isTrusted) await takeIn(context, record.id, statements);
  else {
    await waitingStatements.propose(context, {
      subjectId: record.id,
      reference: record.referenceNo,
      summary: `Import ${record.fileName}`,
      figures: figuresOf(summaries),
    });
    const notice = {
      text: 'The bank statement {{name}} needs approval',
      values: { name: record.fileName },
      link: { kind: 'statementImport', id: record.id },
    } as const;
    await notify(context, await usersWith(context, RECONCILERS[0], null), notice);
  }
  return record;
}

async function lockWaiting(context: CommandContext, id: string): Promise<Import> {
  await takeTurn(context);
  const record = await context.tx
    .selectFrom('statementImports')
    .selectAll()
    .where('id', '=', id)
    .executeTakeFirstOrThrow(() => refusals.notFound());
  if (record.status !== 'pendingApproval') throw refusals.wrongStatus({ reference: record.referenceNo });
  return record;
}

export async function approveImport(context: CommandContext<User>, id: string): Promise<{ id: string }> {
  const { content } = await lockWaiting(context, id);
  await waitingStatements.approve(context, id);
  await takeIn(context, id, JSON.parse(content ?? '[]') as Placed[]);
  return { id };
}

export async function rejectImport(
  context: CommandContext<User>,
  id: string,
  reason: string,
): Promise<{ id: string }> {
  await lockWaiting(context, id);
  await waitingStatements.end(context, id, 'rejected', reason);
  await context.tx
    .updateTable('statementImports')
    .set({ status: 'rejected', content: null, decidedBy: context.actor.name, reason })
    .where('id', '=', id)
    .execute();
  announce(context, 'importRejected', id, { reason });
  return { id };
}
