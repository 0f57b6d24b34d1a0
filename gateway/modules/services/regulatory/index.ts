import { ifti, ptr, type RegimeContracts } from '#shared/modules/services/regulatory/contract';
import { SYSTEM } from '#gateway/platform/actor';
import {
  command,
  commandOn,
  preparedCommand,
  preparedRead,
  read,
  readList,
} from '#gateway/platform/http/route';
import { reaction, type Schedule } from '#gateway/platform/jobs/job';
import type { Module } from '#gateway/platform/module';
import { hasJournalsToList, listNewJournals } from './collect.js';
import { amendTransfer, decideOrigin, handleTransfer } from './commands.js';
import { countDown } from './countdown.js';
import { exportReport } from './export.js';
import { followCredit, takeBanksWord } from './later-news.js';
import { reportRowsOf, transferRowsOf } from './queries.js';
import { correctReceipt, discardReport, lodgeReport, prepareReport } from './reports.js';
import { findSchema, readSchema, removeSchema, saveSchema, summaryOf } from './schema.js';

export { listNewJournals } from './collect.js';
export { amendTransfer } from './commands.js';
export { lodgeReport, prepareReport } from './reports.js';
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
    commandOn(reports, contract.correctReceipt, (context, { params, body }) =>
      correctReceipt(context, regime, params.id, body),
    ),
    command(contract.decideOrigin, (context, { body }) => decideOrigin(context, regime, body)),
    preparedRead(
      contract.exportReport,
      (reader, { params, query }) => exportReport(reader, regime, params.id, query.format),
      (_, file) => Promise.resolve(file),
    ),
    read(contract.getSchema, async (context) => {
      const schema = await findSchema(context, regime);
      return schema ? summaryOf(schema) : null;
    }),
    preparedCommand(
      contract.uploadSchema,
      (_, { files }) => readSchema(files, regime),
      (context, schema) => saveSchema(context, regime, schema),
    ),
    command(contract.removeSchema, (context) => removeSchema(context, regime)),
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
    jobs: [
      reaction('update reportable deposit', ['deposit.bankReported', 'bankCredit.traced'], takeBanksWord),
      reaction('update reportable credit', ['bankCredit.allocated', 'deposit.approved'], followCredit),
    ],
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
