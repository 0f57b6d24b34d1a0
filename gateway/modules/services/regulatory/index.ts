import { DAY_MS } from '#shared/calendar/date';
import { ifti, ptr, type RegimeContracts } from '#shared/modules/services/regulatory/contract';
import { commandOn, read, readList } from '#gateway/platform/http/route';
import { reaction, type Schedule } from '#gateway/platform/jobs/job';
import type { Module } from '#gateway/platform/module';
import { tenantOf } from '../../parties/tenants/index.js';
import { countDown, JOURNALS_PER_STEP, listNewJournals, takeBanksWord } from './collect.js';
import { amendTransfer, discardReport, handleTransfer, lodgeReport, prepareReport } from './commands.js';
import { exportReport } from './export.js';
import { reportRowsOf, transferRowsOf } from './queries.js';
import { getReport } from './store.js';

export { listNewJournals } from './collect.js';
export { amendTransfer, lodgeReport, prepareReport } from './commands.js';
export { missingFrom } from './transfer.js';

/** Longer than any transaction that could commit a journal late. */
const OVERLAP_MS = 10 * 60_000;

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

/** It reads what was posted since it last looked, and the whole ledger at start-up and once a day. */
function listBankJournals(): Schedule {
  const looked = new Map<string, { atMs: number; wholeAtMs: number }>();
  return {
    name: 'list reportable transfers',
    everyMs: 3000,
    async run(runner, tenantId) {
      for (let isBehind = true; isBehind;) {
        const last = looked.get(tenantId);
        const step = await runner.runAsSystem(tenantId, 'list reportable transfers', async (context) => {
          const atMs = context.now.getTime();
          const isWhole = !last || atMs < last.atMs || atMs - last.wholeAtMs > DAY_MS;
          const listed = await listNewJournals(
            context,
            isWhole ? undefined : new Date(last.atMs - OVERLAP_MS),
          );
          return { listed, atMs, wholeAtMs: isWhole ? atMs : last.wholeAtMs };
        });
        isBehind = step.listed === JOURNALS_PER_STEP;
        if (!isBehind) looked.set(tenantId, step);
      }
    },
  };
}

export function regulatoryModule(): Module {
  const parts = [ifti, ptr].map(partOf);
  return {
    routes: parts.flatMap(({ routes }) => routes),
    feeds: parts.flatMap(({ feeds }) => feeds),
    jobs: [reaction('update reportable deposit', ['deposit.bankReported'], takeBanksWord)],
    schedules: [
      listBankJournals(),
      {
        name: 'count down to reporting deadlines',
        everyMs: 60_000,
        run: (runner, tenantId) =>
          runner.runAsSystem(tenantId, 'count down to reporting deadlines', countDown),
      },
    ],
  };
}
