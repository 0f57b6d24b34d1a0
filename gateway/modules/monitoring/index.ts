import * as contract from '#shared/monitoring/contract';
import { commandOn, readList, readOne } from '#gateway/platform/http/route';
import type { Module } from '#gateway/platform/module';
import { decideAlert } from './commands.js';
import { alertRows as rows } from './queries.js';

export { LIST_CHANGED as SCREEN_AGAIN } from '../screening/index.js';
export { decideAlert } from './commands.js';
export {
  adoptApplicant,
  monitorMovement,
  screenApplicant,
  type Applicant,
  type Movement,
  type Verdict,
} from './monitor.js';
export { decidedOn, findLatestAlertOn, latestAlertOn } from './store.js';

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
