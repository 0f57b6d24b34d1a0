import type { ZaiAccountStatus } from '#shared/modules/transfers/zai/contract';
import type { TableOf } from '#gateway/platform/db/tables';

/** Work that is tried until it is done. */
interface Due {
  /** Null when nothing is left to do. */
  readonly dueAt: Date | null;
  readonly failures: number;
}

/** What Zai holds for one of our virtual accounts, whose id it shares. */
export interface ZaiAccount extends Due {
  readonly id: string;
  readonly walletId: string | null;
  readonly remoteId: string | null;
  readonly status: ZaiAccountStatus | null;
  readonly problem: string | null;
  /** It is also due when the virtual account has another version than this. */
  readonly seenVersion: number;
}

/** A PayID that Zai has, or may have. It is noted before it is sent, and has no `remoteId` until Zai gives one. */
export interface ZaiPayId {
  readonly accountId: string;
  readonly payId: string;
  readonly remoteId: string | null;
  readonly sentAt: Date;
}

declare module '#gateway/platform/db/tables' {
  interface Tables {
    zaiAccounts: TableOf<ZaiAccount>;
    zaiPayIds: TableOf<ZaiPayId>;
    zaiTransactions: TableOf<Due & { id: string }>;
    zaiSearches: TableOf<Due & { startedAt: Date; searchedTo: Date }>;
  }
}
