// What is put right when the clock is believed again.
import { sql } from 'kysely';
import { operationsRefusals } from '#shared/modules/services/operations/contract';
import { writeAudit } from '#gateway/platform/commands/audit';
import type { Sql } from '#gateway/platform/db/tables';
import type { Resume } from '#gateway/platform/time/clock-guard';
import { MOST_DAYS_AHEAD, rewind, signInsAhead, workAhead } from '#gateway/platform/time/rewind';
import { booksAfter, reopenDaysAhead } from '../../money/ledger/index.js';
import { listTenants } from '../../parties/tenants/index.js';

async function reopenUnlessFarAhead(tx: Sql, tenantId: string, now: Date) {
  const { days } = await booksAfter(tx, tenantId, now);
  if (days > MOST_DAYS_AHEAD) throw operationsRefusals.booksFarAhead({ days });
  return reopenDaysAhead(tx, tenantId, now);
}

export const resume: Resume = async (tx, { actor, action, now, wentBackFrom, doubt }) => {
  for (const { id } of await listTenants(tx)) {
    const changes = wentBackFrom && (await reopenUnlessFarAhead(tx, id, now));
    await sql`select set_config('crossrate.tenant', ${id}, true)`.execute(tx);
    await writeAudit(tx, {
      at: now,
      actor,
      action,
      outcome: 'done',
      details: { ...doubt, wentBackFrom, ...changes },
    });
  }
  if (wentBackFrom) await rewind(tx, workAhead, now);
  await rewind(tx, signInsAhead, now);
};
