import { randomUUID } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import { dateIn } from '#shared/calendar/zone';
import { groupDigits } from '#shared/money/money';
import { MAX_SCHEDULED_ROWS } from '#shared/reports/contract';
import { periodNamed, type Period } from '#shared/reports/period';
import { SYSTEM } from '#gateway/platform/actor';
import type { CommandContext } from '#gateway/platform/commands/context';
import type { Runner } from '#gateway/platform/commands/runner';
import { storeFile } from '#gateway/platform/files/store';
import type { Schedule } from '#gateway/platform/jobs/job';
import { notify } from '../../modules/parties/notifications/index.js';
import { tenantOf } from '../../modules/parties/tenants/index.js';
import { fileOf } from '../builder/file.js';
import { ReportPlan, type Reader } from '../builder/plan.js';
import { lockTemplate, nextRunAfter, readersOf } from './commands.js';
import type { Template } from './store.js';

const NAME = 'run scheduled reports';
const TOO_LONG = `It has more than ${groupDigits(String(MAX_SCHEDULED_ROWS))} rows. Export it from the report screen, or narrow it`;

async function render(read: Reader, { name, details }: Template, period: Period) {
  const plan = new ReportPlan(details);
  let rowCount = 0;
  async function* pages() {
    // Any reader of reports can download a run.
    for await (const page of plan.pages(read, period, 'staff')) {
      if ((rowCount += page.length) > MAX_SCHEDULED_ROWS) return;
      yield page;
    }
  }
  const report = {
    title: name,
    columns: plan.columns,
    pages: pages(),
    addUp: () => plan.addUp(read, period, 'staff'),
  };
  const { chunks, ...file } = fileOf(read, report, { ...details, ...period });
  const content = await buffer(chunks);
  return { rowCount, file: rowCount > MAX_SCHEDULED_ROWS ? null : { ...file, content } };
}

/** The period is counted from when it was due, so runs that were missed are caught up with no gap. */
async function runTemplate(runner: Runner, tenantId: string, template: Template, dueAt: Date): Promise<void> {
  const read: Reader = (query) => runner.read(tenantId, SYSTEM, query);
  const { id, name, details, version } = template;
  const { timeZone } = await read(tenantOf);
  const period = periodNamed(details.period, dateIn(timeZone, dueAt));
  const { rowCount, file } = await render(read, template, period);

  await runner.runAsSystem(tenantId, NAME, async (context) => {
    const { tx, now } = context;
    const current = await lockTemplate(context, id);
    if (current?.version !== version || current.nextRun?.getTime() !== dueAt.getTime()) return;
    await tx
      .updateTable('reportTemplates')
      .set({ nextRun: nextRunAfter(dueAt, details.schedule, timeZone) })
      .where('id', '=', id)
      .execute();
    const run = {
      id: randomUUID(),
      name,
      dataset: details.dataset,
      fromDay: period.from,
      toDay: period.to,
      rowCount,
      problem: file ? null : TOO_LONG,
      createdAt: now,
    };
    await tx
      .insertInto('reportRuns')
      .values({ ...run, attachment: JSON.stringify(file && (await storeFile(context, file))) })
      .execute();
    context.changed({ type: 'reportTemplate.ran', id, staffOnly: true });
    context.changed({ type: 'reportRun.made', id: run.id, staffOnly: true, after: run });

    const recipients = (await readersOf(context, details.dataset)).filter((reader) =>
      details.recipientIds.includes(reader.id),
    );
    await notify(context, recipients, {
      text: file
        ? 'The report "{{name}}" for {{from}} to {{to}} is ready'
        : 'The report "{{name}}" was too long to make',
      values: { name, ...period },
      link: { kind: 'reportRun', id: run.id },
      byMail: true,
    });
  });
}

/** A clock that was ahead ran reports of periods that had not ended. They are run again when their time comes. */
async function undoEarlyRuns(context: CommandContext): Promise<void> {
  const { tx, now } = context;
  const { timeZone } = await tenantOf(context);
  const templates = await tx.selectFrom('reportTemplates').selectAll().where('nextRun', '>', now).execute();
  for (const { id, details, nextRun, version } of templates) {
    const proper = nextRunAfter(now, details.schedule, timeZone);
    if (!nextRun || !proper || nextRun <= proper) continue;
    await tx
      .updateTable('reportTemplates')
      .set({ nextRun: proper })
      .where((where) => where.and({ id, version }))
      .execute();
    context.changed({ type: 'reportTemplate.rescheduled', id, staffOnly: true });
  }
}

export const scheduledReports: Schedule = {
  name: NAME,
  everyMs: 60_000,
  async run(runner, tenantId) {
    await runner.runAsSystem(tenantId, NAME, undoEarlyRuns);
    const due = await runner.read(tenantId, SYSTEM, ({ tx, now }) =>
      tx.selectFrom('reportTemplates').selectAll().where('nextRun', '<=', now).execute(),
    );
    const failures: unknown[] = [];
    for (const template of due)
      if (template.nextRun)
        await runTemplate(runner, tenantId, template, template.nextRun).catch((error: unknown) =>
          failures.push(error),
        );
    if (failures.length > 0)
      throw new AggregateError(failures, `${failures.length} scheduled reports failed`);
  },
};
