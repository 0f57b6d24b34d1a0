import { createHash, randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import { amountOf, money, type Money } from '#shared/money/money';
import type { StatementSource } from '#gateway/modules/transfers/reconciliation/index';
import type { Clock } from '#gateway/platform/clock';
import type { Database } from '#gateway/platform/db/database';
import type { Sql, TableOf } from '#gateway/platform/db/tables';
import { writeXml } from '#gateway/platform/files/xml';

interface Booking extends Money {
  readonly account: string;
  readonly reference: string;
  readonly bankReference: string;
  readonly counterparty: string;
  readonly day: string;
  readonly stage: 'booked' | 'due' | 'reported';
}

declare module '#gateway/platform/db/tables' {
  interface Tables {
    sandboxBankLines: TableOf<Booking>;
  }
}

export const SANDBOX_ACCOUNTS = { clientMoney: '55201100', operating: '55209900' };
export const newBankReference = () => `SBX${randomUUID().replaceAll('-', '').slice(0, 16).toUpperCase()}`;

const localDay = (now: Date) =>
  sql<string>`(select (${now}::timestamptz at time zone time_zone)::date from tenants)`;

const signed = ({ currency, minor }: Money) => ({
  Amt: { '@_Ccy': currency, '#text': amountOf(money(currency, minor < 0n ? -minor : minor)) },
  CdtDbtInd: minor < 0n ? 'DBIT' : 'CRDT',
});

function entryOf(line: Booking) {
  const party = line.counterparty
    ? { [line.minor < 0n ? 'Cdtr' : 'Dbtr']: { Pty: { Nm: line.counterparty.slice(0, 140) } } }
    : undefined;
  return {
    ...signed(line),
    Sts: { Cd: 'BOOK' },
    BookgDt: { Dt: line.day },
    ValDt: { Dt: line.day },
    AcctSvcrRef: line.bankReference,
    BkTxCd: { Prtry: { Cd: 'SANDBOX' } },
    NtryDtls: {
      TxDtls: {
        RltdPties: party,
        RmtInf: line.reference ? { Ustrd: line.reference.slice(0, 140) } : undefined,
      },
    },
  };
}

/** Sandbox: the bank's own books, from which it issues camt.053.001.08 after each day, or when asked. */
export class SandboxStatements implements StatementSource {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
  ) {}

  /** Negative for money out. */
  async book(
    tx: Sql,
    line: Money &
      Pick<Booking, 'reference' | 'counterparty'> &
      Partial<Pick<Booking, 'account' | 'bankReference'>>,
  ): Promise<void> {
    const {
      currency,
      minor,
      reference,
      counterparty,
      account = SANDBOX_ACCOUNTS.clientMoney,
      bankReference = newBankReference(),
    } = line;
    await tx
      .insertInto('sandboxBankLines')
      .values({
        currency,
        minor,
        reference,
        counterparty,
        account,
        bankReference,
        day: localDay(this.clock.now()),
        stage: 'booked',
      })
      .execute();
  }

  async issueNow(tx: Sql): Promise<void> {
    await tx.updateTable('sandboxBankLines').set({ stage: 'due' }).where('stage', '=', 'booked').execute();
  }

  waiting(tenantId: string) {
    return this.database.transaction(tenantId, 'write', async (tx) => {
      const now = this.clock.now();
      await tx
        .updateTable('sandboxBankLines')
        .set({ stage: 'due' })
        .where('stage', '=', 'booked')
        .where('day', '<', localDay(now))
        .execute();
      const due = await tx
        .selectFrom('sandboxBankLines')
        .selectAll()
        .where('stage', '=', 'due')
        .orderBy('seq')
        .execute();
      const last = due.at(-1);
      if (!last) return [];
      const messageId = createHash('sha256')
        .update(last.bankReference)
        .digest('hex')
        .slice(0, 12)
        .toUpperCase();
      const Stmt = [];
      for (const { account, currency } of new Map(
        due.map((line) => [line.account + line.currency, line]),
      ).values()) {
        const lines = due.filter((line) => line.account === account && line.currency === currency);
        const { opening } = await tx
          .selectFrom('sandboxBankLines')
          .select(sql<bigint>`coalesce(sum(minor), 0)::bigint`.as('opening'))
          .where((where) => where.and({ account, currency, stage: 'reported' }))
          .executeTakeFirstOrThrow();
        const balance = (Cd: string, minor: bigint, Dt = last.day) => ({
          Tp: { CdOrPrtry: { Cd } },
          ...signed(money(currency, minor)),
          Dt: { Dt },
        });
        Stmt.push({
          Id: `${messageId}-${Stmt.length + 1}`,
          Acct: { Id: { Othr: { Id: account } }, Ccy: currency },
          Bal: [
            balance('OPBD', opening, lines[0]?.day),
            balance(
              'CLBD',
              lines.reduce((sum, { minor }) => sum + minor, opening),
            ),
          ],
          Ntry: lines.map(entryOf),
        });
      }
      const GrpHdr = { MsgId: messageId, CreDtTm: `${now.toISOString().slice(0, 19)}Z` };
      const content = writeXml({
        Document: {
          '@_xmlns': 'urn:iso:std:iso:20022:tech:xsd:camt.053.001.08',
          BkToCstmrStmt: { GrpHdr, Stmt },
        },
      });
      return [
        {
          id: String(last.seq),
          file: { name: `sandbox-bank-${last.day}.xml`, contentType: 'application/xml', content },
        },
      ];
    });
  }

  async acknowledge(tenantId: string, id: string): Promise<void> {
    await this.database.transaction(tenantId, 'write', (tx) =>
      tx
        .updateTable('sandboxBankLines')
        .set({ stage: 'reported' })
        .where('stage', '=', 'due')
        .where('seq', '<=', BigInt(id))
        .execute(),
    );
  }
}
