import { sql } from 'kysely';
import { nameOf } from '#shared/contract/endpoint';
import type { ParsedFilterOf } from '#shared/contract/feed';
import { listOrdersOfAllTenants, ordersFeed } from '#shared/orders/contract';
import type { User } from '#gateway/platform/actor';
import { writeAudit } from '#gateway/platform/commands/audit';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { Selection } from '#gateway/platform/feeds/selection';
import { orderRows } from './queries.js';

/** Visits the user's own tenant and each one granted to them. Row-level security confines each visit to its tenant. */
export async function inEachTenant<Result>(
  { tx, actor, tenantId }: ReadContext<User>,
  visit: (tenant: { id: string; name: string }) => Promise<Result> | Result,
): Promise<Result[]> {
  const enter = (id: string) => sql`select set_config('crossrate.tenant', ${id}, true)`.execute(tx);
  const results = [];
  for (const id of new Set([actor.tenantId, ...actor.crossTenantIds])) {
    await enter(id);
    const tenant = await tx.selectFrom('tenants').select(['id', 'name']).executeTakeFirst();
    if (tenant) results.push(await visit(tenant));
  }
  await enter(tenantId);
  return results;
}

/** A command, although it only reads: it writes to the audit log of each other tenant that it looks into. */
export async function ordersOfAllTenants(
  context: CommandContext<User>,
  filter: ParsedFilterOf<typeof ordersFeed>,
) {
  const { tx, actor, now } = context;
  const selection = new Selection(orderRows, actor, filter);
  const books = await inEachTenant(context, async ({ id, name: tenantName }) => {
    if (id !== actor.tenantId)
      await writeAudit(tx, {
        at: now,
        actor,
        action: nameOf(listOrdersOfAllTenants),
        outcome: 'done',
        details: { fromTenantId: actor.tenantId },
      });
    const records = await selection.page(tx, filter.limit);
    return records.map((record) => ({
      ...ordersFeed.row.staff.parse(orderRows.present(record, actor)),
      tenantName,
    }));
  });
  return books
    .flat()
    .sort((one, other) => other.creationTime.localeCompare(one.creationTime))
    .slice(0, filter.limit);
}
