import { sql } from 'kysely';
import { prune } from '#gateway/platform/db/prune';
import type { Schedule } from '#gateway/platform/jobs/job';
import type { Platform } from '#gateway/platform/module';

export function pruning({ database, clock }: Platform): Schedule {
  return {
    name: 'prune',
    everyMs: 3_600_000,
    run(_, tenantId) {
      const readTo = sql`select position from webhooks where tenant_id = ${tenantId} and removed_at is null`;
      return prune(database.owner, tenantId, clock.now(), readTo);
    },
  };
}
