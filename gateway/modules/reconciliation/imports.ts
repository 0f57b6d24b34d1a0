import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import { dateIn } from '#shared/calendar/zone';
import { refusals } from '#shared/contract/refusal';
import {
  amountOf,
  describeMoney,
  exceedsCapacity,
  fitsCurrency,
  money,
  parseMoney,
} from '#shared/money/money';
import { RECONCILERS, reconciliationRefusals, type ImportedStatement } from '#shared/reconciliation/contract';
import type { CheckedStatement } from '#shared/statements/contract';
import type { User } from '#gateway/platform/actor';
import { toJson } from '#gateway/platform/commands/audit';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { newReference } from '#gateway/platform/records/reference';
import {
  bareNumber,
  capitalAccounts,
  changeCapitalAccount,
  getCapitalAccount,
  type CapitalAccount,
} from '../cash/index.js';
import { usersWith } from '../identity/index.js';
import { notify } from '../notifications/index.js';
import { tenantOf } from '../tenants/index.js';
import { continuesFrom, newLines, type Given } from './new-lines.js';
import { announce, inChunks, takeTurn, type Import, type Span } from './store.js';

type Placed = CheckedStatement & { readonly accountId: string };

export const LINES_ADDED = 'reconciliation.imported';

/** A statement may give the number with a bank code or as an IBAN, or with the currency after it. */
function isNamedBy(account: CapitalAccount, { account: named, currencyCode }: CheckedStatement): boolean {
  const [theirs, ours] = [
    bareNumber(named).replace(new RegExp(`${currencyCode}$`), ''),
    account.accountNumber,
  ];
  return (
    theirs === ours ||
    (Math.min(theirs.length, ours.length) >= 6 && (theirs.endsWith(ours) || ours.endsWith(theirs)))
  );
}

function place(statement: CheckedStatement, accounts: readonly CapitalAccount[], chosenId?: string): Placed {
  const { account: named, currencyCode, entries, openingBalance, closingBalance } = statement;
  const refuse = (cause: string) =>
    reconciliationRefusals.statementNotOurs({ name: statement.fileName, cause });
  const [account, another] = accounts.filter(
    (each) =>
      each.currency === currencyCode && (named === '' ? each.id === chosenId : isNamedBy(each, statement)),
  );
  if (named === '' && !account)
    throw refuse(`it names no account, so choose its ${currencyCode} account and upload it again`);
  if (!account || another)
    throw refuse(
      `${another ? 'several' : 'none'} of the capital accounts has the number ${named.slice(0, 40)} in ${currencyCode}`,
    );
  const odd = [openingBalance ?? '0', closingBalance ?? '0', ...entries.map(({ amount }) => amount)]
    .map((amount) => amount.replace('-', ''))
    .find(
      (amount) => !fitsCurrency(amount, currencyCode) || exceedsCapacity(parseMoney(amount, currencyCode)),
    );
  if (odd) throw refuse(`${odd.slice(0, 40)} is not an amount in ${currencyCode}`);
  return { ...statement, accountId: account.id };
}

function spanOf(
  { accountId, currencyCode, entries, openingBalance, closingBalance }: Placed,
  today: string,
): Span {
  const days = [...new Set(entries.map((entry) => entry.entryDate))].sort();
  const minorOf = (amount: string | null) =>
    amount === null ? null : parseMoney(amount, currencyCode).minor;
  return {
    accountId,
    fromDay: days[0] ?? today,
    toDay: days.at(-1) ?? today,
    openingMinor: minorOf(openingBalance),
    closingMinor: minorOf(closingBalance),
  };
}

/** What each statement would add, taking the earlier ones of the same upload as known. */
async function assess(context: ReadContext, statements: readonly Placed[]) {
  const { tx } = context;
  const today = dateIn((await tenantOf(context)).timeZone, context.now);
  const assessed: { span: Span; lines: Given[]; summary: ImportedStatement }[] = [];
  for (const statement of statements) {
    const { accountId, currencyCode, format, difference } = statement;
    const span = spanOf(statement, today);
    const earlier = assessed.filter((each) => each.span.accountId === accountId);
    const stored = await tx
      .selectFrom('bankStatements')
      .selectAll()
      .where('accountId', '=', accountId)
      .orderBy('seq')
      .execute();
    const spans = [...stored, ...earlier.map((each) => each.span)].sort((one, other) =>
      one.toDay.localeCompare(other.toDay),
    );
    const known = await tx
      .selectFrom('statementLines')
      .selectAll()
      .where('accountId', '=', accountId)
      .where((where) => where.between('day', span.fromDay, span.toDay))
      .execute();
    const given = statement.entries
      .map(({ entryDate: day, amount, ...entry }) => ({
        format,
        day,
        minor: parseMoney(amount, currencyCode).minor,
        ...entry,
      }))
      .filter(({ minor }) => minor !== 0n);
    const lines = newLines(
      given,
      [...known, ...earlier.flatMap((each) => each.lines)],
      continuesFrom(spans, span),
    );

    const before =
      lines.length === given.length
        ? spans.findLast(({ toDay }) => toDay <= span.fromDay)?.closingMinor
        : null;
    const gap =
      span.openingMinor === null || before === null || before === undefined ? 0n : span.openingMinor - before;
    const sumOf = (sign: bigint) =>
      amountOf(
        money(
          currencyCode,
          lines.reduce((sum, { minor }) => (minor * sign > 0n ? sum + minor * sign : sum), 0n),
        ),
      );
    const warnings = [
      /[1-9]/.test(difference ?? '') &&
        `The closing balance is ${difference} ${currencyCode} away from the opening balance and the entries.`,
      gap !== 0n &&
        `It opens ${describeMoney(money(currencyCode, gap))} away from where the previous statement closed. One may be missing.`,
    ].filter((warning) => warning !== false);
    const { openingBalance, closingBalance } = statement;
    const { name: accountName } = await getCapitalAccount(context, accountId);
    const counts = {
      newLines: lines.length,
      knownLines: given.length - lines.length,
      credits: sumOf(1n),
      debits: sumOf(-1n),
    };
    assessed.push({
      span,
      lines,
      summary: {
        accountName,
        currencyCode,
        from: span.fromDay,
        to: span.toDay,
        openingBalance,
        closingBalance,
        ...counts,
        warnings,
      },
    });
  }
  return assessed;
}

async function takeIn(context: CommandContext, id: string, statements: readonly Placed[]): Promise<void> {
  const { tx, actor } = context;
  const assessed = await assess(context, statements);
  for (const { span, lines } of assessed) {
    const account = await getCapitalAccount(context, span.accountId);
    for (const chunk of inChunks(lines)) {
      await sql`
        insert into statement_lines (account_id, currency, format, day, value_date, minor, reference, bank_reference, counterparty, description)
        select ${account.id}, ${account.currency}, l.* from json_to_recordset(${toJson(chunk)}::json)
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
    actor.kind === 'system' && statements.every(({ difference }) => !/[1-9]/.test(difference ?? ''));
  const record = {
    id: randomUUID(),
    referenceNo: newReference('ST'),
    status: 'pendingApproval',
    fileName: [...new Set(read.map(({ fileName }) => fileName))].join(', '),
    uploadedById: actor.id,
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
  const { uploadedById, content } = await lockWaiting(context, id);
  if (uploadedById === context.actor.id) throw reconciliationRefusals.secondPersonReconciles();
  await takeIn(context, id, JSON.parse(content ?? '[]') as Placed[]);
  return { id };
}

export async function rejectImport(
  context: CommandContext<User>,
  id: string,
  reason: string,
): Promise<{ id: string }> {
  await lockWaiting(context, id);
  await context.tx
    .updateTable('statementImports')
    .set({ status: 'rejected', content: null, decidedBy: context.actor.name, reason })
    .where('id', '=', id)
    .execute();
  announce(context, 'importRejected', id, { reason });
  return { id };
}
