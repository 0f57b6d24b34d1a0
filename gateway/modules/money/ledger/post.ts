import { randomUUID } from 'node:crypto';
import { sql, type Insertable } from 'kysely';
import type { CalendarDate } from '#shared/calendar/date';
import { ledgerRefusals } from '#shared/modules/money/ledger/contract';
import type { CommandContext } from '#gateway/platform/commands/context';
import { databaseFault } from '#gateway/platform/db/pool';
import type { Tables } from '#gateway/platform/db/tables';
import { writeLater } from '#gateway/platform/db/write-later';
import { JUMP_MS } from '#gateway/platform/time/judge';
import { WALLET_KINDS, type Account, type Transfer, type WalletKind } from './accounts.js';
import { causeColumns, type Cause } from './cause.js';
import { datesOf } from './value-dates.js';

interface WalletChange {
  readonly companyId: string;
  readonly currency: string;
  readonly by: Record<WalletKind, bigint>;
}

function walletChangesOf(transfers: readonly Transfer[]): WalletChange[] {
  const changes = new Map<string, WalletChange>();
  for (const {
    from,
    to,
    amount: { currency, minor },
  } of transfers) {
    for (const [account, signed] of [
      [from, -minor],
      [to, minor],
    ] as const) {
      if (account.companyId === null) continue;
      const key = account.companyId + currency;
      const by = Object.fromEntries(WALLET_KINDS.map((kind) => [kind, 0n])) as WalletChange['by'];
      const change = changes.get(key) ?? { companyId: account.companyId, currency, by };
      change.by[account.kind] += signed;
      changes.set(key, change);
    }
  }
  return [...changes].sort(([one], [other]) => (one < other ? -1 : 1)).map(([, change]) => change);
}

const totalOf = (parts: Record<WalletKind, bigint>) =>
  WALLET_KINDS.reduce((sum, kind) => sum + parts[kind], 0n);

/** Returns all that the wallet then holds, and the time of its last entry. */
async function applyToWallet(
  context: CommandContext,
  { companyId, currency, by }: WalletChange,
): Promise<{ balanceMinor: bigint; lastEntryAt: Date | null }> {
  const { tx } = context;
  try {
    const sums = Object.fromEntries(
      WALLET_KINDS.map((kind) => [kind, sql<bigint>`${sql.ref(kind)} + ${by[kind]}`]),
    );
    const lastEntry = sql<Date | null>`(select created_at from wallet_entries
      where company_id = ${companyId} and currency = ${currency} order by seq desc limit 1)`.as(
      'lastEntryAt',
    );
    const { id, lastEntryAt, ...parts } =
      (await tx
        .updateTable('balances')
        .set(sums)
        .where('companyId', '=', companyId)
        .where('currency', '=', currency)
        .returning(['id', lastEntry, ...WALLET_KINDS])
        .executeTakeFirst()) ??
      (await tx
        .insertInto('balances')
        .values({ companyId, currency, ...by })
        .returning(['id', lastEntry, ...WALLET_KINDS])
        .executeTakeFirstOrThrow());
    context.changed({ type: 'balance.changed', id, ownerId: companyId, after: { currency, ...by } });
    return { balanceMinor: totalOf(parts), lastEntryAt };
  } catch (error) {
    throw databaseFault(error).constraint === 'balances_available_check'
      ? ledgerRefusals.insufficientBalance({ currency })
      : error;
  }
}

const bankAccountOf = (account: Account) => (account.kind === 'bank' ? account.accountId : null);

/**
 * Writes one journal. The database accepts each cause once, and keeps every wallet at or above zero.
 * `day` is when the money moved, if that may be before today.
 */
export async function post(
  context: CommandContext,
  cause: Cause,
  entries: readonly Transfer[],
  day?: CalendarDate | null,
): Promise<void> {
  const { tx } = context;
  const transfers = entries.filter((entry) => entry.amount.minor !== 0n);
  if (transfers.length === 0) return;
  const columns = causeColumns(cause);
  const walletChanges = walletChangesOf(transfers);
  for (const { companyId } of walletChanges) await context.lockCompany(companyId);
  let postedAt = context.now;
  const moves: Omit<Insertable<Tables['walletEntries']>, 'createdAt'>[] = [];
  for (const change of walletChanges) {
    const [{ balanceMinor, lastEntryAt }, minor] = [await applyToWallet(context, change), totalOf(change.by)];
    // Gateways' clocks differ a little, and a wallet's entries must be in the order of their running balance.
    if (lastEntryAt && lastEntryAt > postedAt && lastEntryAt.getTime() - context.now.getTime() <= JUMP_MS)
      postedAt = lastEntryAt;
    const { companyId, currency } = change;
    if (minor !== 0n) moves.push({ companyId, currency, minor, balanceMinor, ...columns });
  }
  const walletEntries = moves.map((move) => ({ ...move, createdAt: postedAt }));

  const journalId = randomUUID();
  const { valueDate, lateFor, isBackDated } = await datesOf(context, postedAt, day);
  // A day's end moves no money, so it puts nothing that was reconciled in doubt.
  if (isBackDated && cause.kind !== 'dayEnd')
    context.changed({ type: 'journal.backDated', id: journalId, staffOnly: true });
  const rows = transfers.map(({ from, to, amount }) => ({
    journalId,
    debitKind: from.kind,
    debitCompanyId: from.companyId,
    debitAccountId: bankAccountOf(from),
    creditKind: to.kind,
    creditAccountId: bankAccountOf(to),
    creditCompanyId: to.companyId,
    currency: amount.currency,
    minor: amount.minor,
    postedAt,
    valueDate,
  }));
  const journal = tx.with('journal', (db) =>
    db.insertInto('journals').values({ id: journalId, ...columns, postedAt, valueDate, lateFor }),
  );
  await writeLater(
    tx,
    walletEntries.length === 0
      ? journal.insertInto('transfers').values(rows)
      : journal
          .with('entries', () => tx.insertInto('walletEntries').values(walletEntries))
          .insertInto('transfers')
          .values(rows),
  );
}
