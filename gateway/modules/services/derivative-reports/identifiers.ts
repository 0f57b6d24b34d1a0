// The tenant's LEI, its providers', and the table of UPIs. A client's LEI is in its AML settings.
import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import type { BodyOf } from '#shared/contract/endpoint';
import { refusals } from '#shared/contract/refusal';
import type * as contract from '#shared/modules/services/derivative-reports/contract';
import { derivativeRefusals } from '#shared/modules/services/derivative-reports/line';
import type { CommandContext } from '#gateway/platform/commands/context';
import { insertAll } from '#gateway/platform/db/sets';
import { ABSENT, FIRST_VERSION, requireVersion } from '#gateway/platform/records/versions';
import { settingsGroup, todayOf } from '../../parties/tenants/index.js';
import { listEvent } from './collect.js';
import { IDENTITY, joinIdentifiers, PARTY_LEI } from './identified.js';
import { FULL_ACTIONS, lockListing, requireReporting, type Trade } from './store.js';

export const reportingEntity = settingsGroup('reportingEntity', ({ reportingLei }) => ({
  lei: reportingLei,
}));

export async function setReportingEntity(
  context: CommandContext,
  { lei, expectedVersion }: BodyOf<typeof contract.setReportingEntity>,
) {
  await requireReporting(context);
  await lockListing(context);
  const sent = await context.tx
    .selectFrom('derivativeLines')
    .select('id')
    .where('status', 'in', ['prepared', 'reported'])
    .limit(1)
    .executeTakeFirst();
  if (sent && (await reportingEntity.read(context)).lei !== lei) throw derivativeRefusals.leiInUse();
  return reportingEntity.change(context, { reportingLei: lei }, expectedVersion);
}

/** Open trades that were sent under another LEI or UPI are sent again. A client's first LEI is news, and the rest are corrections. */
export async function restateIdentities(context: CommandContext, companyId?: string): Promise<void> {
  await lockListing(context);
  const { rows } = await sql<Trade & { gainedLei: boolean }>`
    select t.*, ${PARTY_LEI} || t.sent_as = ${IDENTITY} as gained_lei from derivative_trades as t ${joinIdentifiers('t')}
    where t.expires_on >= ${await todayOf(context)} and t.ending is null and t.exclusion is null and t.sent_as <> ${IDENTITY}
      ${companyId ? sql`and t.company_id = ${companyId}` : sql``}
      and not exists (select from derivative_lines where trade_id = t.id and not is_daily
        and action = any(${FULL_ACTIONS}) and status in ('due', 'rejected'))
    order by t.seq`.execute(context.tx);
  for (const trade of rows)
    await listEvent(context, trade, {
      event: 'identified',
      action: trade.gainedLei ? 'MODI' : 'CORR',
      at: context.now,
    });
}

export async function identifyProvider(
  context: CommandContext,
  id: string,
  { expectedVersion, ...given }: BodyOf<typeof contract.identifyProvider>,
): Promise<{ id: string }> {
  await lockListing(context);
  const { name, ...before } = await context.tx
    .selectFrom('providers')
    .leftJoin('providerIdentifiers', 'providerId', 'providers.id')
    .select(['name', 'lei', 'givesUti', 'version'])
    .where('id', '=', id)
    .executeTakeFirstOrThrow(() => refusals.notFound());
  requireVersion(expectedVersion, before.version ?? ABSENT);
  const after = { ...given, version: (before.version ?? ABSENT) + 1 };
  await context.tx
    .insertInto('providerIdentifiers')
    .values({ ...after, providerId: id })
    .onConflict((conflict) => conflict.column('providerId').doUpdateSet(after))
    .execute();
  context.changed({
    type: 'providerIdentifier.changed',
    id,
    staffOnly: true,
    before,
    after: { ...after, name },
  });
  await restateIdentities(context);
  return { id };
}

type NewUpi = Omit<BodyOf<typeof contract.setUpi>, 'expectedVersion'>;

export async function setUpi(
  context: CommandContext,
  { product, currencyPair: pair, upi, expectedVersion }: BodyOf<typeof contract.setUpi>,
): Promise<{ id: string }> {
  await lockListing(context);
  const before = await context.tx
    .selectFrom('upis')
    .select(['id', 'upi', 'version'])
    .where((where) => where.and({ product, pair }))
    .executeTakeFirst();
  const { id, version } = before ?? { id: randomUUID(), version: ABSENT };
  requireVersion(expectedVersion, version);
  const after = { id, product, pair, upi, version: version + 1 };
  await context.tx
    .insertInto('upis')
    .values(after)
    .onConflict((conflict) => conflict.column('id').doUpdateSet(after))
    .execute();
  context.changed({ type: 'upi.changed', id, staffOnly: true, before, after });
  await restateIdentities(context);
  return { id };
}

/** For a tenant that has none yet. */
export const seedUpis = ({ tx }: CommandContext, upis: readonly NewUpi[]) =>
  insertAll(tx, {
    table: 'upis',
    rows: upis.map(({ currencyPair: pair, ...rest }) => ({
      ...rest,
      pair,
      id: randomUUID(),
      version: FIRST_VERSION,
    })),
  });
