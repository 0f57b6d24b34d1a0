import { sees } from '#shared/access/sight';
import { refusals } from '#shared/contract/refusal';
import * as contract from '#shared/reports/contract';
import { may } from '#gateway/platform/actor';
import { findRecord } from '#gateway/platform/feeds/selection';
import { readAttachment } from '#gateway/platform/files/store';
import { command, commandOn, read, readList } from '#gateway/platform/http/route';
import type { Module } from '#gateway/platform/module';
import { DATASET } from '../builder/datasets.js';
import { readersOf, removeTemplate, saveTemplate } from './commands.js';
import { scheduledReports } from './schedule.js';
import { runRows, templateRows } from './store.js';

export { saveTemplate } from './commands.js';

export const reportTemplates: Module = {
  feeds: [templateRows, runRows],
  schedules: [scheduledReports],
  routes: [
    readList(templateRows, contract.listTemplates),
    commandOn(templateRows, contract.createTemplate, (context, { body }) => saveTemplate(context, body)),
    commandOn(templateRows, contract.updateTemplate, (context, { params, body }) =>
      saveTemplate(context, body, params.id),
    ),
    command(contract.removeTemplate, (context, { params }) => removeTemplate(context, params.id)),
    read(contract.listReportReaders, (context, { query }) => readersOf(context, query.dataset)),
    readList(runRows, contract.listReportRuns),
    read(contract.downloadReportRun, async (context, { params }) => {
      const { dataset, attachment, forCompliance } = await findRecord(context, runRows, params.id);
      if (!may(context.actor, [DATASET[dataset].permission])) throw refusals.noPermission();
      if (forCompliance && !sees(context.actor, 'compliance')) throw refusals.noPermission();
      if (!attachment) throw refusals.notFound();
      return readAttachment(context, [attachment], attachment.id);
    }),
  ],
};
