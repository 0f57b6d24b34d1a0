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

export async function liveCallOf(context: ReadContext, companyId: string): Promise<MarginCall | undefined> {
  const row = await context.tx
    .selectFrom('marginCalls')
    .select('id')
    .where('companyId', '=', companyId)
    .where('status', 'in', LIVE)
    .executeTakeFirst();
  return row && marginCalls.get(context, row.id);
}
