import { sql, type Generated } from 'kysely';
import type { CalendarDate } from '#shared/calendar/date';
import { dateIn } from '#shared/calendar/zone';
import type { z } from 'zod';
import { tenantSettings, type TenantSettings } from '#shared/catalogue/settings';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import type { Sql, TableOf } from '#gateway/platform/db/tables';
import { perTransaction } from '#gateway/platform/db/per-transaction';
import { precompiled } from '#gateway/platform/db/precompiled';
import { versionsOf } from '#gateway/platform/records/versions';

/** What the database has defaults for. */
interface Trimmings {
  readonly pageColour: string;
  readonly licenceStatementZh: string;
  readonly supportPhone: string;
}

export interface Tenant extends Trimmings {
  readonly id: string;
  readonly name: string;
  readonly hosts: string[];
  readonly countryCode: string;
  readonly baseCurrency: string;
  readonly timeZone: string;
  readonly brandColour: string;
  readonly licenceStatement: string;
  readonly supportEmail: string;
  readonly simulated: boolean;
  readonly settings: TenantSettings;
}

export type NewTenant = Omit<Tenant, 'settings' | keyof Trimmings> & {
  readonly settings: z.input<typeof tenantSettings>;
};

declare module '#gateway/platform/db/tables' {
  interface Tables {
    tenants: Omit<TableOf<NewTenant & { createdAt: Date }, 'settings'>, 'tenantId'> &
      Record<keyof Trimmings, Generated<string>>;
  }
}

export const hostVersions = versionsOf('hosts');

const ownRow = precompiled((tx) =>
  tx
    .selectFrom('tenants')
    .selectAll()
    .select(sql<string>`settings::text`.as('settingsText')),
);

/** Each tenant's settings as last parsed, which is slow. They are read every time, and used again only if the same. */
const lastParsed = new Map<string, { text: string; settings: TenantSettings }>();

const current = perTransaction(async (tx): Promise<Tenant> => {
  const [row] = await ownRow(tx);
  if (!row) throw new Error('The transaction is in no tenant');
  const { settingsText: text, ...tenant } = row;
  const last = lastParsed.get(row.id);
  const settings = last?.text === text ? last.settings : tenantSettings.parse(row.settings);
  lastParsed.set(row.id, { text, settings });
  return { ...tenant, settings };
});

/** The tenant in which the transaction runs. It is read once per transaction. */
export const tenantOf = ({ tx }: Pick<ReadContext, 'tx'>): Promise<Tenant> => current.get(tx);

export async function createTenant(context: CommandContext, tenant: NewTenant): Promise<void> {
  await context.tx
    .insertInto('tenants')
    .values({ ...tenant, settings: JSON.stringify(tenant.settings), createdAt: context.now })
    .execute();
  context.changed({ type: 'tenant.created', id: tenant.id, after: tenant });
}

/** Its country and currency never change, since its books are kept in them. */
export async function changeTenant(
  context: CommandContext,
  changes: Partial<Omit<Tenant, 'id' | 'countryCode' | 'baseCurrency' | 'simulated' | 'settings'>>,
): Promise<void> {
  const before = await tenantOf(context);
  await context.tx.updateTable('tenants').set(changes).execute();
  current.forget(context.tx);
  context.changed({ type: 'tenant.changed', id: context.tenantId, before, after: { ...before, ...changes } });
}

export async function changeSettings(
  context: CommandContext,
  changes: Partial<TenantSettings>,
): Promise<void> {
  const { tx, tenantId } = context;
  const { settings: before } = await tx
    .selectFrom('tenants')
    .select('settings')
    .forUpdate()
    .executeTakeFirstOrThrow();
  const after = { ...before, ...changes };
  await tx
    .updateTable('tenants')
    .set({ settings: JSON.stringify(after) })
    .execute();
  current.forget(tx);
  context.changed({ type: 'tenant.settingsChanged', id: tenantId, before, after });
}

/** Every tenant, oldest first. It needs the owner's connection. */
export function listTenants(owner: Sql) {
  return owner.selectFrom('tenants').select(['id', 'name', 'hosts', 'simulated']).orderBy('seq').execute();
}

/** The tenant that lists the host, else the first one. Only the demo's tenants can be asked for by name. */
export async function tenantIdFor(
  owner: Sql,
  host: string,
  requestedId: string | undefined,
): Promise<string | undefined> {
  const tenants = await listTenants(owner);
  if (requestedId !== undefined && tenants.some((tenant) => tenant.simulated)) {
    return tenants.find((tenant) => tenant.simulated && tenant.id === requestedId)?.id;
  }
  return (tenants.find((tenant) => tenant.hosts.includes(host.toLowerCase())) ?? tenants[0])?.id;
}

/** The date in the tenant's time zone. */
export async function todayOf(context: ReadContext): Promise<CalendarDate> {
  return dateIn((await tenantOf(context)).timeZone, context.now);
}
