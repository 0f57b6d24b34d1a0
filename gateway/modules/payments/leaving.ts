// Whether a payment may leave. Files, keying in, the connected bank and the screens all ask here.
import { sql } from 'kysely';
import type { CommandContext } from '#gateway/platform/commands/context';
import { keepStopsStill, obstacleTo } from '../monitoring/index.js';
import { lockOwnersOf } from './commands/several.js';

/** For a query on `payments`: why compliance keeps it back, or null. */
export const obstacle = obstacleTo({
  companyId: sql`payments.company_id`,
  account: sql`payments.payee`,
  subjectIds: [sql`payments.beneficiary_id`, sql`payments.customer_id`],
  currency: sql`payments.currency`,
});

/** For a query on released `payments`. One that someone has recorded as failed waits for the second person. */
export const mayLeave = sql<boolean>`(payments.correction is null and ${obstacle} is null)`;

/** Locks the payments, and gives those that may leave. That stays true until the transaction ends. */
export async function lockLeaving(context: CommandContext, ids: readonly string[]): Promise<Set<string>> {
  await lockOwnersOf(context, ids);
  await keepStopsStill(context);
  const free = await context.tx
    .selectFrom('payments')
    .select('id')
    .where(sql<boolean>`id = any(${ids}::uuid[])`)
    .where(mayLeave)
    .execute();
  return new Set(free.map(({ id }) => id));
}
