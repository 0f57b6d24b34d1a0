// Which account a statement belongs to, and what it would add there.
import {
  amountOf,
  describeMoney,
  exceedsCapacity,
  fitsCurrency,
  money,
  parseMoney,
} from '#shared/money/money';
import {
  reconciliationRefusals,
  type ImportedStatement,
} from '#shared/modules/transfers/reconciliation/contract';
import type { CheckedStatement } from '#shared/modules/transfers/statements/contract';
import type { ReadContext } from '#gateway/platform/commands/context';
import { bareNumber, getCapitalAccount, type CapitalAccount } from '../cash/index.js';
import { todayOf } from '../../parties/tenants/index.js';
import { continuesFrom, newLines, type Given } from './new-lines.js';
import type { Span } from './store.js';

export type Placed = CheckedStatement & { readonly accountId: string };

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

export function place(
  statement: CheckedStatement,
  accounts: readonly CapitalAccount[],
  chosenId?: string,
): Placed {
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
export async function assess(context: ReadContext, statements: readonly Placed[]) {
  const { tx } = context;
  const today = await todayOf(context);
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
      ...(statement.warnings ?? []),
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
