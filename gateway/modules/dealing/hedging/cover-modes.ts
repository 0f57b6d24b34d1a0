import { sql } from 'kysely';
import { coverModesFeed, type CoverMode } from '#shared/modules/dealing/hedging/contract';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { contains } from '#gateway/platform/db/search';
import type { TableOf } from '#gateway/platform/db/tables';
import { feedSource } from '#gateway/platform/feeds/source';
import { versionsOf } from '#gateway/platform/records/versions';
import { getCompany } from '../../parties/clients/index.js';

declare module '#gateway/platform/db/tables' {
  interface Tables {
    coverModes: TableOf<{ companyId: string; mode: CoverMode }>;
  }
}

const versions = versionsOf('coverMode');

export async function coverModeOf({ tx }: ReadContext, companyId: string): Promise<CoverMode> {
  const row = await tx
    .selectFrom('coverModes')
    .select('mode')
    .where('companyId', '=', companyId)
    .executeTakeFirst();
  return row?.mode ?? 'global';
}

export async function setCoverMode(
  context: CommandContext,
  companyId: string,
  mode: CoverMode,
  expectedVersion?: number,
) {
  const company = await getCompany(context, companyId);
  await versions.advance(context, companyId, expectedVersion);
  const before = { mode: await coverModeOf(context, companyId) };
  await context.tx
    .insertInto('coverModes')
    .values({ companyId, mode })
    .onConflict((conflict) => conflict.column('companyId').doUpdateSet({ mode }))
    .execute();
  context.changed({ type: 'coverMode.changed', id: companyId, staffOnly: true, before, after: { mode } });
  return company;
}

export const coverModeRows = feedSource({
  feed: coverModesFeed,
  scope: 'tenant',
  topics: ['company', 'coverMode'],
  sorts: { staff: { name: 'name' } },
  query(tx, { search }) {
    const query = tx
      .selectFrom('companies')
      .leftJoin('coverModes', 'coverModes.companyId', 'companies.id')
      .select(['companies.id', 'companies.seq', 'name', sql<CoverMode>`coalesce(mode, 'global')`.as('mode')])
      .select(versions.column('companies.id').as('version'));
    return search ? query.where(contains(['name'], search)) : query;
  },
  present: (row) => row,
});
