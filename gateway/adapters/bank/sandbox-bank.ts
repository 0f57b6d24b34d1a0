import { randomUUID } from 'node:crypto';
import { demoRefusals, type BankMode } from '#shared/demo/contract';
import type { Money } from '#shared/money/money';
import type {
  Bank,
  BankAnswer,
  BankCredit,
  BankInstruction,
  BankNotice,
} from '#gateway/modules/transfers/bank-formats/index';
import type { Clock } from '#gateway/platform/clock';
import { toJson } from '#gateway/platform/commands/audit';
import type { Database } from '#gateway/platform/db/database';
import type { Sql, TableOf } from '#gateway/platform/db/tables';
import { newBankReference, type SandboxStatements } from './sandbox-statements.js';

declare module '#gateway/platform/db/tables' {
  interface Tables {
    sandboxBankPayments: TableOf<
      Money & { reference: string; beneficiaryName: string; outcome: 'completed' | 'failed' | 'returned' }
    >;
    sandboxBankNotices: TableOf<{ id: string; notice: string; dueAt: Date }>;
  }
}

/** How long the sandbox takes over each step, so that a timeline can be seen to move. */
const SANDBOX_BANK_DELAY_MS = 2000;

/** Sandbox: a bank that moves no money. Its books are in the database, so that it remembers across a crash as a real one would. */
export class SandboxBank implements Bank {
  private readonly modes = new Map<string, BankMode>();

  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly books: SandboxStatements,
  ) {}

  async send(tenantId: string, { reference, amount, payee }: BankInstruction): Promise<BankAnswer> {
    const mode = this.modeOf(tenantId);
    await this.database.transaction(tenantId, 'write', async (tx) => {
      const outcome = mode === 'fail' ? 'failed' : 'completed';
      // The reference is the key, so an instruction sent twice is an error and not a second payment.
      await tx
        .insertInto('sandboxBankPayments')
        .values({
          reference,
          currency: amount.currency,
          minor: amount.minor,
          beneficiaryName: payee.name,
          outcome,
        })
        .execute();
      await this.announce(
        tx,
        outcome === 'failed'
          ? { kind: outcome, reference, reason: 'The account is closed' }
          : { kind: outcome, reference },
        1,
      );
      if (outcome === 'completed')
        await this.books.book(tx, { ...amount, minor: -amount.minor, reference, counterparty: payee.name });
      if (mode === 'return') await this.returnPayment(tx, reference, 2);
    });
    if (mode === 'loseReply') throw new Error('The sandbox bank answered 500');
    return { accepted: true };
  }

  async enquire(tenantId: string, reference: string): Promise<BankAnswer | undefined> {
    const known = await this.database.owner
      .selectFrom('sandboxBankPayments')
      .select('reference')
      .where((where) => where.and({ tenantId, reference }))
      .executeTakeFirst();
    return known && { accepted: true };
  }

  async notices(tenantId: string) {
    const rows = await this.database.owner
      .selectFrom('sandboxBankNotices')
      .select(['id', 'notice'])
      .where('tenantId', '=', tenantId)
      .where('dueAt', '<=', this.clock.now())
      .orderBy('seq')
      .limit(500)
      .execute();
    const revive = (key: string, value: unknown) => (key === 'minor' ? BigInt(value as string) : value);
    return rows.map(({ id, notice }) => ({ id, notice: JSON.parse(notice, revive) as BankNotice }));
  }

  async acknowledge(tenantId: string, id: string): Promise<void> {
    await this.database.owner
      .deleteFrom('sandboxBankNotices')
      .where((where) => where.and({ tenantId, id }))
      .execute();
  }

  modeOf(tenantId: string): BankMode {
    return this.modes.get(tenantId) ?? 'complete';
  }

  setMode(tenantId: string, mode: BankMode): void {
    this.modes.set(tenantId, mode);
  }

  /** Books money in, and says nothing until the statement. */
  async credit(tx: Sql, credit: Omit<BankCredit, 'bankReference'>): Promise<BankCredit> {
    const bankReference = newBankReference();
    await this.books.book(tx, {
      ...credit.amount,
      bankReference,
      reference: credit.paymentReference,
      counterparty: credit.payerName,
    });
    return { ...credit, bankReference };
  }

  async receive(tx: Sql, credit: Omit<BankCredit, 'bankReference'>): Promise<void> {
    await this.announce(tx, { kind: 'credit', ...(await this.credit(tx, credit)) }, 0);
  }

  async returnPayment(tx: Sql, reference: string, delays = 0): Promise<void> {
    const amount = await tx
      .updateTable('sandboxBankPayments')
      .set({ outcome: 'returned' })
      .where((where) => where.and({ reference, outcome: 'completed' }))
      .returning(['currency', 'minor'])
      .executeTakeFirst();
    if (!amount) throw demoRefusals.nothingToReturn();
    await this.books.book(tx, { ...amount, reference: `Return of ${reference}`, counterparty: '' });
    await this.announce(
      tx,
      { kind: 'returned', reference, amount, reason: "The beneficiary's bank could not find the account" },
      delays,
    );
  }

  latestPayments(tx: Sql, count: number) {
    return tx.selectFrom('sandboxBankPayments').selectAll().orderBy('seq', 'desc').limit(count).execute();
  }

  private async announce(tx: Sql, notice: BankNotice, delays: number): Promise<void> {
    const dueAt = new Date(this.clock.now().getTime() + delays * SANDBOX_BANK_DELAY_MS);
    await tx
      .insertInto('sandboxBankNotices')
      .values({ id: randomUUID(), notice: toJson(notice), dueAt })
      .execute();
  }
}
