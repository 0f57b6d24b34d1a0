import type { ColumnType, Generated } from 'kysely';
import type { Stored, TableOf } from '#gateway/platform/db/tables';
import type { WalletKind } from './accounts.js';
import type { CauseColumns } from './cause.js';

declare module '#gateway/platform/db/tables' {
  interface Tables {
    journals: TableOf<CauseColumns & { id: string; postedAt: Date }>;
    transfers: TableOf<{
      journalId: string;
      debitKind: string;
      debitCompanyId: string | null;
      creditKind: string;
      creditCompanyId: string | null;
      currency: string;
      minor: bigint;
      postedAt: Date;
    }>;
    /** A view with each transfer twice: negative for its debit and positive for its credit. */
    postings: {
      journalId: string;
      kind: string;
      companyId: string | null;
      currency: string;
      minor: bigint;
      postedAt: Date;
    };
    balances: Stored & { id: Generated<string>; companyId: string; currency: string } & Record<
        WalletKind,
        Generated<bigint>
      >;
    walletEntries: TableOf<
      CauseColumns & {
        id: Generated<string>;
        companyId: string;
        currency: string;
        minor: bigint;
        balanceMinor: bigint;
        createdAt: Date;
      }
    >;
    houseCheckpoints: Stored & {
      asOf: Date;
      kind: string;
      currency: string;
      minor: ColumnType<string, bigint>;
    };
  }
}
