import {
  listMsbTrust,
  msbTrustFeed,
  setMsbTrust as setCall,
} from '#shared/modules/transfers/bank-accounts/contract';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import type { TableOf } from '#gateway/platform/db/tables';
import { precompiled } from '#gateway/platform/db/precompiled';
import { feedSource } from '#gateway/platform/feeds/source';
import { commandOn, readList } from '#gateway/platform/http/route';
import type { Module } from '#gateway/platform/module';
import { ABSENT, requireVersion, versionsOf } from '#gateway/platform/records/versions';
import { getCompany } from '../../parties/clients/index.js';

declare module '#gateway/platform/db/tables' {
  interface Tables {
    msbTrust: TableOf<{ companyId: string; trusted: boolean }>;
  }
}

const versions = versionsOf('msbTrust');

const rulingOn = precompiled((tx, companyId: string) =>
  tx.selectFrom('msbTrust').select('trusted').where('companyId', '=', companyId),
);

export async function msbTrustOf(
  { tx }: ReadContext,
  companyId: string,
): Promise<{ trusted: boolean } | undefined> {
  return (await rulingOn(tx, companyId))[0];
}

/** A company is one once compliance has ruled on whether to trust it. */
export async function isMoneyServiceBusiness(context: ReadContext, companyId: string): Promise<boolean> {
  return (await msbTrustOf(context, companyId)) !== undefined;
}

async function setMsbTrust(
  context: CommandContext,
  companyId: string,
  trusted: boolean,
  expectedVersion?: number,
): Promise<{ id: string }> {
  await context.lockCompany(companyId);
  const { id } = await getCompany(context, companyId);
  const version = await versions.advance(context, id);
  const before = await msbTrustOf(context, id);
  requireVersion(expectedVersion, before ? version : ABSENT);

  await context.tx
    .insertInto('msbTrust')
    .values({ companyId, trusted })
    .onConflict((conflict) => conflict.column('companyId').doUpdateSet({ trusted }))
    .execute();
  context.changed({ type: 'msbTrust.changed', id, ownerId: id, before, after: { trusted } });
  return { id };
}

const rows = feedSource({
  feed: msbTrustFeed,
  scope: 'company',
  topics: ['msbTrust'],
  query: (tx) =>
    tx
      .selectFrom('msbTrust')
      .innerJoin('companies', 'companies.id', 'msbTrust.companyId')
      .selectAll('msbTrust')
      .select([
        'companies.id',
        'companies.name as companyName',
        versions.column('companies.id').as('version'),
      ]),
  present: (row) => row,
});

export const msbTrustPart: Module = {
  feeds: [rows],
  routes: [
    readList(rows, listMsbTrust),
    commandOn(rows, setCall, (context, { params, body }) =>
      setMsbTrust(context, params.id, body.trusted, body.expectedVersion),
    ),
  ],
};
