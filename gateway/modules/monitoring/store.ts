import { ALERT_STEPS } from '#shared/monitoring/contract';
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

export function latestAlertOn({ tx }: ReadContext, subjectId: string): Promise<Alert> {
  return tx
    .selectFrom('alerts')
    .selectAll()
    .where('subjectId', '=', subjectId)
    .orderBy('seq', 'desc')
    .limit(1)
    .executeTakeFirstOrThrow();
}
