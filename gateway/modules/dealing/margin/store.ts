import { sql } from 'kysely';
import type { ReadContext } from '#gateway/platform/commands/context';
import type { TableOf } from '#gateway/platform/db/tables';
import { recordStore } from '#gateway/platform/records/record-store';
import { LIVE, type MarginCall } from './margin-call.js';

declare module '#gateway/platform/db/tables' {
  interface Tables {
    marginCalls: TableOf<MarginCall, 'timeline'>;
  }
}

export const marginCalls = recordStore<MarginCall>({ table: 'marginCalls', topic: 'marginCall' });

export const IS_LIVE = sql<boolean>`status in (${sql.join(LIVE.map((status) => sql.lit(status)))})`;

/** By company. */
export async function liveCallsOf(
  { tx }: ReadContext,
  companyIds: readonly string[],
): Promise<Map<string, MarginCall>> {
  const rows = await tx
    .selectFrom('marginCalls')
    .selectAll()
    .where(sql<boolean>`company_id = any(${companyIds})`)
    .where(IS_LIVE)
    .execute();
  return new Map(rows.map(({ tenantId, seq, ...call }) => [call.companyId, call]));
}

export async function liveCallOf(context: ReadContext, companyId: string): Promise<MarginCall | undefined> {
  return (await liveCallsOf(context, [companyId])).get(companyId);
}
