import * as contract from '#shared/modules/services/derivative-reports/contract';
import { SYSTEM } from '#gateway/platform/actor';
import type { ReadContext } from '#gateway/platform/commands/context';
import { findRow } from '#gateway/platform/feeds/selection';
import {
  command,
  commandOn,
  preparedCommand,
  preparedRead,
  read,
  readList,
} from '#gateway/platform/http/route';
import { reaction } from '#gateway/platform/jobs/job';
import type { Module, Platform } from '#gateway/platform/module';
import { reportsDerivatives } from '../../dealing/derivative-terms/index.js';
import { tenantOf } from '../../parties/tenants/index.js';
import { answers } from './answers.js';
import { hasDealsToList, listChangedDeals } from './collect.js';
import { hasDaysToList, listEndedDays, valueUnvalued } from './daily.js';
import { giveUti, resendLines, setExcluded } from './handle.js';
import {
  identifyProvider,
  reportingEntity,
  restateIdentities,
  setReportingEntity,
  setUpi,
} from './identifiers.js';
import { lineRows, providerIdentifierRows, reportRows, upiRows } from './queries.js';
import { readRejectionFiles, takeRejections } from './rejections.js';
import { discardReport, exportReport, lodgeReport, prepareReport, previewReport } from './reports.js';
import type { Closings } from './valuation.js';

export { identifyProvider, seedUpis, setReportingEntity } from './identifiers.js';
export { takeRejections } from './rejections.js';
export { lodgeReport, prepareReport } from './reports.js';

/** A day is valued only once every deal of it is listed. */
async function backlogOf(context: ReadContext): Promise<'deals' | 'days' | undefined> {
  if (!reportsDerivatives(await tenantOf(context))) return undefined;
  if (await hasDealsToList(context)) return 'deals';
  return (await hasDaysToList(context)) ? 'days' : undefined;
}

export function derivativeReportsModule({ runner }: Platform, closings: Closings): Module {
  async function catchUp(tenantId: string): Promise<void> {
    for (let backlog; (backlog = await runner.read(tenantId, SYSTEM, backlogOf));)
      await (backlog === 'deals'
        ? runner.runAsSystem(tenantId, 'list derivative events', listChangedDeals)
        : runner.runAsSystem(tenantId, 'value derivatives', (context) => listEndedDays(context, closings)));
  }

  return {
    answers,
    feeds: [lineRows, reportRows, providerIdentifierRows, upiRows],
    schedules: [{ name: 'list derivatives', everyMs: 3000, run: (_, tenantId) => catchUp(tenantId) }],
    jobs: [
      reaction("restate a client's derivatives", ['amlProfile.changed'], restateIdentities),
      reaction('value derivatives on a given rate', ['closingRate.given'], (context) =>
        valueUnvalued(context, closings),
      ),
    ],
    routes: [
      readList(lineRows, contract.listLines),
      command(contract.excludeLines, (context, { body }) => setExcluded(context, 'exclude', body)),
      command(contract.includeLines, (context, { body }) => setExcluded(context, 'include', body)),
      command(contract.resendLines, (context, { body }) => resendLines(context, body.ids)),
      commandOn(lineRows, contract.giveUti, (context, { params, body }) => giveUti(context, params.id, body)),

      // Neither waits for the schedule, so a deal of a moment ago is in it.
      preparedRead(
        contract.previewReport,
        ({ tenantId }, { query }) => catchUp(tenantId).then(() => query.message),
        previewReport,
      ),
      preparedCommand(
        contract.prepareReport,
        ({ tenantId }) => catchUp(tenantId),
        async (context, _, { body }) =>
          findRow(context, reportRows, (await prepareReport(context, body.message)).id),
      ),
      readList(reportRows, contract.listReports),
      read(contract.exportReport, (context, { params }) => exportReport(context, params.id)),
      commandOn(reportRows, contract.lodgeReport, (context, { params, body }) =>
        lodgeReport(context, params.id, body),
      ),
      commandOn(reportRows, contract.discardReport, (context, { params }) =>
        discardReport(context, params.id),
      ),
      preparedCommand(contract.uploadRejections, (_, { files }) => readRejectionFiles(files), takeRejections),

      read(contract.getReportingEntity, reportingEntity.read),
      command(contract.setReportingEntity, (context, { body }) => setReportingEntity(context, body)),
      readList(providerIdentifierRows, contract.listProviderIdentifiers),
      commandOn(providerIdentifierRows, contract.identifyProvider, (context, { params, body }) =>
        identifyProvider(context, params.id, body),
      ),
      readList(upiRows, contract.listUpis),
      commandOn(upiRows, contract.setUpi, (context, { body }) => setUpi(context, body)),
    ],
  };
}
