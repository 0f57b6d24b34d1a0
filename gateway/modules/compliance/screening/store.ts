import type { CalendarDate } from '#shared/calendar/date';
import type { Hit } from '#shared/modules/compliance/monitoring/contract';
import type { ListChange, ListCounts, OddRow } from '#shared/modules/compliance/screening/contract';
import type { ListEntry, ListSource } from '#shared/modules/compliance/screening/match';
import type { Party, PartyAccount } from '#shared/modules/compliance/screening/party';
import type { ColumnType, Generated } from 'kysely';
import type { ReadContext } from '#gateway/platform/commands/context';
import type { Stored, TableOf } from '#gateway/platform/db/tables';

interface ListVersion {
  readonly id: string;
  readonly source: ListSource;
  readonly version: number;
  readonly content: Buffer;
  readonly contentHash: string;
  readonly counts: ListCounts;
  readonly changes: ListChange[];
  readonly publishedOn: CalendarDate | null;
  readonly origin: string;
  readonly loadedBy: string;
  readonly createdAt: Date;
}

interface Clearance {
  readonly id: Generated<string>;
  readonly companyId: string;
  readonly hitKey: string;
  readonly partyName: string;
  readonly party: Party | null;
  readonly listedKey: string | null;
  readonly source: ListSource;
  readonly listedName: string;
  readonly comment: string;
  readonly clearedBy: string;
  readonly createdAt: Date;
}

interface StoppedAccount {
  readonly id: Generated<string>;
  readonly alertId: string;
  readonly referenceNo: string;
  readonly account: PartyAccount;
  readonly digits: string;
  /** The match that was confirmed. */
  readonly hit: Hit;
  readonly createdAt: Date;
}

declare module '#gateway/platform/db/tables' {
  interface Tables {
    watchlistEntries: TableOf<{ id: string; name: string; entry: ListEntry; createdAt: Date }, 'entry'>;
    listVersions: TableOf<ListVersion, 'counts' | 'changes'>;
    lists: Stored & {
      source: ListSource;
      versionId: string | null;
      checkedAt: Date | null;
      urls: Generated<string[]>;
      isFromPublisher: Generated<boolean>;
      oddRowCount: Generated<number>;
      oddRows: ColumnType<OddRow[], string | undefined, string>;
      everyHours: Generated<number>;
      attemptedAt: Date | null;
      lastError: string | null;
    };
    clearances: TableOf<Clearance, 'party'>;
    stoppedAccounts: TableOf<StoppedAccount, 'account' | 'hit'>;
    screeningOutages: TableOf<{ cause: string; createdAt: Date }>;
  }
}

export const LIST_CHANGED = 'list.changed';
/** Whatever waits for screening should ask again. */
export const SCREEN_AGAIN = 'screening.resumed';

export type ListInForce = Pick<
  ListVersion,
  'id' | 'source' | 'version' | 'contentHash' | 'counts' | 'publishedOn'
>;

export function currentVersions({ tx }: ReadContext): Promise<ListInForce[]> {
  return tx
    .selectFrom('lists')
    .innerJoin('listVersions as v', 'v.id', 'lists.versionId')
    .select(['v.id', 'v.source', 'v.version', 'v.contentHash', 'v.counts', 'v.publishedOn'])
    .orderBy('v.source')
    .execute();
}

/** An emptied watchlist is no list. */
export async function listsInForce(context: ReadContext): Promise<ListInForce[]> {
  return (await currentVersions(context)).filter(({ counts }) => counts.entries > 0);
}

/** Politically exposed persons alone are not enough to let money move. */
export const hasSanctions = ({ counts }: ListInForce) => counts.entries > (counts.peps ?? 0);

export async function contentOf({ tx }: ReadContext, versionId: string): Promise<Buffer> {
  return (
    await tx
      .selectFrom('listVersions')
      .select('content')
      .where('id', '=', versionId)
      .executeTakeFirstOrThrow()
  ).content;
}
