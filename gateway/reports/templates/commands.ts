import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import { addDays } from '#shared/calendar/date';
import { dateIn, momentIn } from '#shared/calendar/zone';
import { refusals } from '#shared/contract/refusal';
import { reportRefusals, runReport, type DatasetName, type TemplateDetails } from '#shared/reports/contract';
import { may, type User } from '#gateway/platform/actor';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { databaseFault } from '#gateway/platform/db/pool';
import { requireVersion } from '#gateway/platform/records/versions';
import { tenantOf } from '../../modules/parties/tenants/index.js';
import { DATASET } from '../builder/datasets.js';
import { ReportPlan } from '../builder/plan.js';
import type { Template } from './store.js';

const RUNS_AT = '06:00';
const MONDAY = 1;

export function nextRunAfter(
  moment: Date,
  schedule: TemplateDetails['schedule'],
  timeZone: string,
): Date | null {
  if (schedule === 'never') return null;
  for (let day = dateIn(timeZone, moment); ; day = addDays(day, 1)) {
    const isItsDay = {
      daily: true,
      weekly: new Date(day).getUTCDay() === MONDAY,
      monthly: day.endsWith('-01'),
    }[schedule];
    const at = momentIn(timeZone, day, RUNS_AT);
    if (isItsDay && at > moment) return at;
  }
}

export function readersOf({ tx }: ReadContext, dataset: DatasetName) {
  return tx
    .selectFrom('users')
    .innerJoin('roles', 'roles.id', 'users.roleId')
    .select(['users.id', 'users.name', 'email', 'language'])
    .where('users.active', '=', true)
    .where(sql<boolean>`permissions @> ${[...runReport.access, DATASET[dataset].permission]}`)
    .orderBy('users.name')
    .execute();
}

export function lockTemplate({ tx }: CommandContext, id: string) {
  return tx.selectFrom('reportTemplates').selectAll().where('id', '=', id).forUpdate().executeTakeFirst();
}

/** With no `id`, it is a new one. */
export async function saveTemplate(
  context: CommandContext<User>,
  { expectedVersion, ...details }: TemplateDetails & { expectedVersion?: number },
  id?: string,
): Promise<Template> {
  const { tx, actor, now } = context;
  const before = id === undefined ? null : await lockTemplate(context, id);
  if (before === undefined) throw refusals.notFound();
  if (before) requireVersion(expectedVersion, before.version);
  if (!may(actor, [new ReportPlan(details).dataset.permission])) throw refusals.noPermission();
  const readers = await readersOf(context, details.dataset);
  if (details.recipientIds.some((each) => !readers.some((reader) => reader.id === each)))
    throw reportRefusals.recipientMayNotRead();

  const template = {
    id: id ?? randomUUID(),
    name: details.name,
    details,
    nextRun:
      before?.details.schedule === details.schedule
        ? before.nextRun
        : nextRunAfter(now, details.schedule, (await tenantOf(context)).timeZone),
    changedBy: actor.name,
    version: (before?.version ?? 0) + 1,
  };
  const row = { ...template, details: JSON.stringify(details) };
  await tx
    .insertInto('reportTemplates')
    .values(row)
    .onConflict((conflict) => conflict.column('id').doUpdateSet(row))
    .execute()
    .catch((error: unknown) => {
      throw databaseFault(error).constraint === 'report_template_names'
        ? reportRefusals.templateNameTaken()
        : error;
    });
  context.changed({
    type: 'reportTemplate.saved',
    id: template.id,
    staffOnly: true,
    before: before?.details,
    after: details,
  });
  return template;
}

export async function removeTemplate(context: CommandContext, id: string): Promise<null> {
  const removed = await context.tx
    .deleteFrom('reportTemplates')
    .where('id', '=', id)
    .returning('details')
    .executeTakeFirstOrThrow(() => refusals.notFound());
  context.changed({ type: 'reportTemplate.removed', id, staffOnly: true, before: removed.details });
  return null;
}
