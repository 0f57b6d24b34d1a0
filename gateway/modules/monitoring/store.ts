import { ALERT_STEPS, type SubjectKind } from '#shared/monitoring/contract';
import type { ReadContext } from '#gateway/platform/commands/context';
import type { TableOf } from '#gateway/platform/db/tables';
import { recordStore } from '#gateway/platform/records/record-store';
import type { Alert } from './alert.js';

declare module '#gateway/platform/db/tables' {
  interface Tables {
    alerts: TableOf<Alert, 'timeline' | 'hits'>;
  }
}

export const alerts = recordStore<Alert>({
  table: 'alerts',
  topic: 'alert',
  jsonColumns: ['hits'],
  staffOnlySteps: ALERT_STEPS,
});

/** The event that tells a subject's owner of a decision. Its id is the subject's, and `latestAlertOn` has the rest. */
export const decidedOn = (kind: SubjectKind) => `alertDecided.${kind}`;

export async function latestAlertOn(context: ReadContext, subjectId: string): Promise<Alert> {
  const alert = await findLatestAlertOn(context, subjectId);
  if (!alert) throw new Error(`${subjectId} is held without an alert`);
  return alert;
}

/** The ticket that holds a payment, deposit or application, or that last did. */
export function findLatestAlertOn({ tx }: ReadContext, subjectId: string): Promise<Alert | undefined> {
  return tx
    .selectFrom('alerts')
    .selectAll()
    .where('subjectId', '=', subjectId)
    .orderBy('seq', 'desc')
    .limit(1)
    .executeTakeFirst();
}
