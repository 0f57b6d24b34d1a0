import { randomUUID } from 'node:crypto';
import type { CalendarDate } from '#shared/calendar/date';
import { receivablesFeed } from '#shared/modules/money/ledger/contract';
import { amountOf, least, money, type Money } from '#shared/money/money';
import type { CommandContext } from '#gateway/platform/commands/context';
import type { TableOf } from '#gateway/platform/db/tables';
import { feedSource } from '#gateway/platform/feeds/source';
import {
  causeColumns,
  house,
  journalName,
  post,
  transfer,
  wallet,
  walletOf,
  type Account,
  type Cause,
  type CauseColumns,
  type Transfer,
} from '../ledger/index.js';
import { DEBT_PAID, DEBT_RAISED } from './debts.js';
import { followRepayment } from './impairments.js';

/** Its cause is that of the journal that raised it. */
interface Receivable extends Money, CauseColumns {
  readonly id: string;
  readonly companyId: string;
  readonly owedMinor: bigint;
  readonly createdAt: Date;
}

declare module '#gateway/platform/db/tables' {
  interface Tables {
    receivables: TableOf<Receivable>;
  }
}

interface Charge {
  readonly companyId: string;
  readonly amount: Money;
  readonly to: Account;
  /** When the money moved, if that may be before today. */
  readonly day?: CalendarDate | null;
  /** Security that is drawn before the wallet: this much initial margin, then the company's collateral. */
  readonly security?: { readonly marginMinor: bigint };
}

/**
 * Takes a charge from margin, then collateral, then the wallet, all in its own currency. The rest is owed.
 * Returns how much of the margin it used.
 */
export async function collect(
  context: CommandContext,
  cause: Cause,
  { companyId, amount, to, security, day }: Charge,
): Promise<bigint> {
  await context.lockCompany(companyId);
  const { currency } = amount;
  const held = await walletOf(context, companyId, currency);
  const sources = [
    ['margin', security?.marginMinor ?? 0n],
    ['collateral', security ? held.collateral : 0n],
    ['available', held.available],
  ] as const;

  let owedMinor = amount.minor;
  const transfers: Transfer[] = [];
  for (const [kind, limit] of sources) {
    const taken = least(owedMinor, limit);
    owedMinor -= taken;
    transfers.push(transfer(wallet(companyId, kind), to, money(currency, taken)));
  }
  await post(
    context,
    cause,
    [...transfers, transfer(house('receivable'), to, money(currency, owedMinor))],
    day,
  );

  if (owedMinor > 0n) {
    const id = randomUUID();
    const columns = causeColumns(cause);
    const debt = { id, companyId, currency, minor: owedMinor, owedMinor, createdAt: context.now };
    await context.tx
      .insertInto('receivables')
      .values({ ...debt, ...columns })
      .execute();
    const after = { ...debt, cause: journalName(columns) };
    context.changed({ type: 'receivable.raised', id, ownerId: companyId, after });
    context.changed({ type: DEBT_RAISED, id: companyId, ownerId: companyId });
  }
  return least(amount.minor, security?.marginMinor ?? 0n);
}

/** Repays what is owed in a currency, oldest first, as far as the wallet goes. */
export async function recoverReceivables(
  context: CommandContext,
  companyId: string,
  currency: string,
): Promise<void> {
  const { tx } = context;
  const debts = await tx
    .selectFrom('receivables')
    .select(['id', 'owedMinor'])
    .where((where) => where.and({ companyId, currency }))
    .where('owedMinor', '>', 0n)
    .orderBy('seq')
    .execute();

  for (const { id, owedMinor: before } of debts) {
    const paid = least(before, (await walletOf(context, companyId, currency)).available);
    if (paid === 0n) return;
    const owedMinor = before - paid;
    await tx.updateTable('receivables').set({ owedMinor }).where('id', '=', id).execute();
    await post(context, { kind: 'receivable', id, turn: owedMinor }, [
      transfer(wallet(companyId, 'available'), house('receivable'), money(currency, paid)),
    ]);
    await followRepayment(context, { id, kind: 'receivable', currency, minor: owedMinor });
    context.changed({
      type: 'receivable.repaid',
      id,
      ownerId: companyId,
      before: { owedMinor: before },
      after: { owedMinor },
    });
    if (owedMinor === 0n && id === debts.at(-1)?.id)
      context.changed({ type: DEBT_PAID, id: companyId, ownerId: companyId });
  }
}

export const receivableRows = feedSource({
  feed: receivablesFeed,
  scope: 'company',
  topics: ['receivable', 'company.changed', 'company.stopped', 'company.resumed'],
  totals: true,
  query: (tx) =>
    tx
      .selectFrom('receivables')
      .innerJoin('companies', 'companies.id', 'receivables.companyId')
      .selectAll('receivables')
      .select(['companies.name as companyName', 'companies.stoppedFor'])
      .where('owedMinor', '>', 0n),
  present: (debt) => ({
    ...debt,
    currencyCode: debt.currency,
    amount: amountOf(debt),
    owed: amountOf(money(debt.currency, debt.owedMinor)),
    creationTime: debt.createdAt.toISOString(),
    isStopped: debt.stoppedFor !== null,
  }),
});
