import { sql } from 'kysely';
import type { CalendarDate } from '#shared/calendar/date';
import type { ReadContext } from '#gateway/platform/commands/context';
import type { TableOf } from '#gateway/platform/db/tables';
import { precompiled } from '#gateway/platform/db/precompiled';

/** A claim on a client's wallet. What its owner is, and does with the money, is the owner's business. */
export interface FundingRequest {
  readonly id: string;
  readonly companyId: string;
  readonly ownerKind: string;
  readonly ownerId: string;
  readonly currency: string;
  readonly minor: bigint;
  readonly status: 'open' | 'reserved' | 'frozen' | 'spent' | 'released';
  /** 1 is met first, and none last. */
  readonly priority: number | null;
  readonly dueDate: CalendarDate;
  /** Before this date it takes no money unless it has a priority, so a distant forward ties up none. */
  readonly opensOn: CalendarDate | null;
  /** When set, only the proceeds of this source can meet the request. */
  readonly sourceId: string | null;
  readonly createdAt: Date;
}

declare module '#gateway/platform/db/tables' {
  interface Tables {
    fundingRequests: TableOf<FundingRequest>;
  }
}

const liveRequest = precompiled((tx, ownerId: string) =>
  tx
    .selectFrom('fundingRequests')
    .selectAll()
    .where('ownerId', '=', ownerId)
    .where(sql<boolean>`status in ('open', 'reserved', 'frozen')`),
);

/** An owner has at most one request that is not yet spent or released. */
export async function liveRequestOf(
  { tx }: ReadContext,
  ownerId: string,
): Promise<FundingRequest | undefined> {
  return (await liveRequest(tx, ownerId))[0];
}

export async function isReserved(context: ReadContext, ownerId: string): Promise<boolean> {
  return (await liveRequestOf(context, ownerId))?.status === 'reserved';
}

/** How much of a source's proceeds is already promised. */
export async function promisedMinor({ tx }: ReadContext, sourceId: string): Promise<bigint> {
  const requests = await tx
    .selectFrom('fundingRequests')
    .select('minor')
    .where('sourceId', '=', sourceId)
    .where('status', '=', 'open')
    .execute();
  return requests.reduce((sum, request) => sum + request.minor, 0n);
}
