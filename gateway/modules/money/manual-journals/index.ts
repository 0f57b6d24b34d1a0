import { MINUTE_MS } from '#shared/calendar/date';
import * as contract from '#shared/modules/money/manual-journals/contract';
import { commandOn, readList } from '#gateway/platform/http/route';
import { sweep } from '#gateway/platform/jobs/job';
import type { Module } from '#gateway/platform/module';
import {
  approveJournal,
  dueAccruals,
  proposeJournal,
  redateJournal,
  rejectJournal,
  reverseAccrual,
  reverseJournal,
} from './commands.js';
import { journalRows as rows } from './queries.js';

export { approveJournal, proposeJournal };

export const manualJournalsModule: Module = {
  feeds: [rows],
  schedules: [sweep('reverse accruals', MINUTE_MS, dueAccruals, reverseAccrual)],
  routes: [
    readList(rows, contract.listManualJournals),
    commandOn(rows, contract.proposeJournal, (context, { body }) => proposeJournal(context, body)),
    commandOn(rows, contract.redateJournal, (context, { params, body }) =>
      redateJournal(context, params.id, body),
    ),
    commandOn(rows, contract.approveJournal, (context, { params, body }) =>
      approveJournal(context, params.id, body.expectedVersion),
    ),
    commandOn(rows, contract.rejectJournal, (context, { params, body }) =>
      rejectJournal(context, params.id, body),
    ),
    commandOn(rows, contract.reverseJournal, (context, { params, body }) =>
      reverseJournal(context, params.id, body),
    ),
  ],
};
