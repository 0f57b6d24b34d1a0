import * as contract from '#shared/monitoring/contract';
import { commandOn, readList, readOne } from '#gateway/platform/http/route';
import type { Module } from '#gateway/platform/module';
import { decideAlert } from './commands.js';
import { alertRows as rows } from './queries.js';
import { alerts } from './store.js';

export { decideAlert, raiseAlert } from './commands.js';
export { latestAlertOn } from './store.js';

export const getAlert = alerts.get;

export const ALERT_DECIDED = ['alert.passed', 'alert.rejected', 'alert.frozen', 'alert.released'];

export const monitoringModule: Module = {
  feeds: [rows],
  routes: [
    readList(rows, contract.listAlerts),
    readOne(rows, contract.getAlert),
    commandOn(rows, contract.decideAlert, (context, { params, body }) =>
      decideAlert(context, params.id, body),
    ),
  ],
};
