import { sql } from 'kysely';
import type { User } from './actor.js';
import { writeAudit } from './commands/audit.js';
import type { CommandContext, ReadContext } from './commands/context.js';
import { forgetAll } from './db/per-transaction.js';

/** Does some of a transaction's work in another tenant, to which row-level security then confines it. */
export async function inTenant<Result>(
  { tx, tenantId }: ReadContext,
  otherId: string,
  work: () => Promise<Result>,
): Promise<Result> {
  async function enter(id: string) {
    await sql`select set_config('crossrate.tenant', ${id}, true)`.execute(tx);
    forgetAll(tx);
  }
  await enter(otherId);
  const result = await work();
  await enter(tenantId);
  return result;
}

type Visit<Result> = (tenant: { id: string; name: string }) => Promise<Result> | Result;

/** Visits the user's own tenant and each one granted to them. */
export async function inEachTenant<Result>(
  context: ReadContext<User>,
  visit: Visit<Result>,
): Promise<Result[]> {
  const { tx, actor } = context;
  const results: Result[] = [];
  for (const id of new Set([actor.tenantId, ...actor.crossTenantIds])) {
    await inTenant(context, id, async () => {
      const tenant = await tx.selectFrom('tenants').select(['id', 'name']).executeTakeFirst();
      if (tenant) results.push(await visit(tenant));
    });
  }
  return results;
}

/** The same, leaving a line in the audit log of each other tenant that it looks into. So even a read needs a command. */
export function lookIntoEachTenant<Result>(
  context: CommandContext<User>,
  action: string,
  visit: Visit<Result>,
): Promise<Result[]> {
  const { tx, actor, now } = context;
  return inEachTenant(context, async (tenant) => {
    if (tenant.id !== actor.tenantId)
      await writeAudit(tx, {
        at: now,
        actor,
        action,
        outcome: 'done',
        details: { fromTenantId: actor.tenantId },
      });
    return visit(tenant);
  });
}
