import type { Generated } from 'kysely';
import type { CalendarDate } from '#shared/calendar/date';
import type { Attachment } from '#shared/files/contract';
import {
  reportRunsFeed,
  templatesFeed,
  type DatasetName,
  type TemplateDetails,
} from '#shared/reports/contract';
import type { TableOf } from '#gateway/platform/db/tables';
import { feedSource } from '#gateway/platform/feeds/source';

export interface Template {
  readonly id: string;
  readonly name: string;
  readonly details: TemplateDetails;
  readonly nextRun: Date | null;
  readonly changedBy: string;
  readonly version: number;
}

interface Run {
  readonly id: string;
  readonly name: string;
  readonly dataset: DatasetName;
  readonly fromDay: CalendarDate;
  readonly toDay: CalendarDate;
  readonly rowCount: number;
  readonly attachment: Attachment | null;
  readonly problem: string | null;
  readonly createdAt: Date;
}

declare module '#gateway/platform/db/tables' {
  interface Tables {
    reportTemplates: TableOf<Template, 'details'>;
    reportRuns: TableOf<Run & { forCompliance: Generated<boolean> }, 'attachment'>;
  }
}

export const templateRows = feedSource({
  feed: templatesFeed,
  scope: 'tenant',
  topics: ['reportTemplate'],
  query: (tx) => tx.selectFrom('reportTemplates').selectAll(),
  present: ({ id, details, nextRun, changedBy, version }) => ({
    id,
    ...details,
    nextRun: nextRun?.toISOString() ?? null,
    changedBy,
    version,
  }),
});

export const runRows = feedSource({
  feed: reportRunsFeed,
  scope: 'tenant',
  topics: ['reportRun'],
  query: (tx) => tx.selectFrom('reportRuns').selectAll(),
  present: ({ id, name, fromDay, toDay, rowCount, attachment, problem, createdAt }) => ({
    id,
    name,
    from: fromDay,
    to: toDay,
    rows: rowCount,
    fileName: attachment?.name ?? null,
    problem,
    creationTime: createdAt.toISOString(),
  }),
});
