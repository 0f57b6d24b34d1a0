import { ifti, ptr, type RegimeContracts } from '#shared/modules/services/regulatory/contract';
import { SYSTEM } from '#gateway/platform/actor';
import { commandOn, read, readList } from '#gateway/platform/http/route';
import { reaction, type Schedule } from '#gateway/platform/jobs/job';
import type { Module } from '#gateway/platform/module';
import { tenantOf } from '../../parties/tenants/index.js';
import { countDown, hasJournalsToList, listNewJournals, takeBanksWord } from './collect.js';
import { amendTransfer, discardReport, handleTransfer, lodgeReport, prepareReport } from './commands.js';
import { exportReport } from './export.js';
import { reportRowsOf, transferRowsOf } from './queries.js';
import { getReport } from './store.js';

export { listNewJournals } from './collect.js';
export { amendTransfer, lodgeReport, prepareReport } from './commands.js';
export { missingFrom } from './transfer.js';

function partOf(contract: RegimeContracts) {
  const { regime } = contract;
  const [transfers, reports] = [transferRowsOf(contract), reportRowsOf(contract)];
  const routes = [
    readList(transfers, contract.listTransfers),
    readList(reports, contract.listReports),
    commandOn(transfers, contract.amendTransfer, (context, { params, body }) =>
      amendTransfer(context, regime, params.id, body),
    ),
    commandOn(transfers, contract.handleTransfer, (context, { params, body }) =>
      handleTransfer(context, regime, params.id, body),
    ),
    commandOn(reports, contract.prepareReport, (context, { body }) =>
      prepareReport(context, regime, body.ids),
    ),
    commandOn(reports, contract.lodgeReport, (context, { params, body }) =>
      lodgeReport(context, regime, params.id, body),
    ),
    commandOn(reports, contract.discardReport, (context, { params }) =>
      discardReport(context, regime, params.id),
    ),
    read(contract.exportReport, async (context, { params, query }) =>
      exportReport(await getReport(context, regime, params.id), await tenantOf(context), query.format),
    ),
  ];
  return { routes, feeds: [transfers, reports] };
}

const listBankJournals: Schedule = {
  name: 'list reportable transfers',
  everyMs: 3000,
  async run(runner, tenantId) {
    let isBehind = await runner.read(tenantId, SYSTEM, hasJournalsToList);
    while (isBehind)
      isBehind = await runner.runAsSystem(tenantId, 'list reportable transfers', listNewJournals);
  },
};

export function regulatoryModule(): Module {
  const parts = [ifti, ptr].map(partOf);
  return {
    routes: parts.flatMap(({ routes }) => routes),
    feeds: parts.flatMap(({ feeds }) => feeds),
    jobs: [reaction('update reportable deposit', ['deposit.bankReported'], takeBanksWord)],
    schedules: [
      listBankJournals,
      {
        name: 'count down to reporting deadlines',
        everyMs: 60_000,
        run: (runner, tenantId) =>
          runner.runAsSystem(tenantId, 'count down to reporting deadlines', countDown),
      },
    ],
  };
}
