import type { CommandContext } from '#gateway/platform/commands/context';
import { usersWith } from '../../parties/identity/index.js';
import { notify } from '../../parties/notifications/index.js';
import { lockReporting, reportingTerms } from './store.js';

const WARN_AT_DAYS_LEFT = 2;

/** Moves each countdown on once a day, and warns of those that are about to run out. */
export async function countDown(context: CommandContext): Promise<void> {
  await lockReporting(context);
  const { tx } = context;
  const { today, regime, countdown } = await reportingTerms(context);
  const stale = await tx
    .selectFrom('reportableTransfers')
    .select('dueOn')
    .distinct()
    .where('status', '=', 'due')
    .where('countedOn', '<', today)
    .execute();
  const pressing: string[] = [];
  for (const { dueOn } of stale) {
    const counted = countdown(dueOn);
    const rows = await tx
      .updateTable('reportableTransfers')
      .set(counted)
      .where((where) => where.and({ status: 'due', dueOn }))
      .returning('id')
      .execute();
    for (const { id } of rows) context.changed({ type: 'reportable.counted', id, staffOnly: true });
    if (counted.daysLeft <= WARN_AT_DAYS_LEFT) pressing.push(...rows.map(({ id }) => id));
  }
  if (pressing[0] === undefined || !regime) return;
  await notify(
    context,
    await usersWith(context, regime === 'ptr' ? 'COMPLIANCE.PTR:update' : 'COMPLIANCE.IFTI:update', null),
    {
      text: 'Transfers that are late or due to be reported within {{days}} business days: {{count}}',
      values: { count: pressing.length, days: WARN_AT_DAYS_LEFT },
      link: { kind: regime, id: pressing[0] },
    },
  );
}
