import { z } from 'zod';
import { endpoint } from '../../../contract/endpoint.js';
import { feed, filterOf, listEndpoint, search } from '../../../contract/feed.js';
import { byId, countryCode, date, expectedVersion, id, listOf, text } from '../../../contract/fields.js';
import { day, decimal, moment, timelineOf } from '../../../contract/reply.js';
import { fileRefusals } from '../../../files/contract.js';
import { detailField, transferDetails } from './details.js';
import type { Regime } from '../../compliance/due-diligence/regime.js';
import {
  regulatoryRefusals,
  REPORT_STATUSES,
  TRANSFER_KINDS,
  TRANSFER_STATUSES,
  TRANSFER_STEPS,
} from './transfer.js';

export const MAX_REPORT_LINES = 2000;

const transfer = z.object({
  id: z.string(),
  kind: z.enum(TRANSFER_KINDS),
  /** The payment or deposit. */
  sourceId: z.string().nullable(),
  referenceNo: z.string(),
  direction: z.enum(['in', 'out']),
  crossBorder: z.boolean(),
  /** The bank did not say whether it crossed a border. It is due, and goes into no report, until an officer decides. */
  originUnknown: z.boolean(),
  currencyCode: z.string(),
  amount: decimal,
  movedOn: day,
  details: z.record(detailField, z.string()),
  missing: z.array(detailField),
  status: z.enum(TRANSFER_STATUSES),
  exclusion: z.string().nullable(),
  dueOn: day,
  /** While it is due. Below zero, it is late. */
  businessDaysLeft: z.number().nullable(),
  reportId: z.string().nullable(),
  reportReferenceNo: z.string().nullable(),
  receiptNo: z.string().nullable(),
  /** The receipt of the lodged report that this corrects. */
  correctsReceiptNo: z.string().nullable(),
  version: z.number(),
  timeline: timelineOf(TRANSFER_STEPS),
  allowedActions: z.array(z.enum(['amend', 'correct', 'exclude', 'include'])),
});

const report = z.object({
  id: z.string(),
  referenceNo: z.string(),
  status: z.enum(REPORT_STATUSES),
  lineCount: z.number(),
  receiptNo: z.string().nullable(),
  lodgedOn: day.nullable(),
  preparedBy: z.string(),
  lodgedBy: z.string().nullable(),
  creationTime: moment,
  /** The name that the regulator's file must have. */
  fileName: z.string(),
  version: z.number(),
  allowedActions: z.array(z.enum(['lodge', 'discard', 'correctReceipt'])),
});

const schema = z.object({
  fileNames: z.array(z.string()),
  /** The schema's XSD 1.1 assertions, which the validator cannot check. */
  uncheckedAssertions: z.number(),
  uploadedBy: z.string(),
  creationTime: moment,
});

/** The two regimes have the same calls, each under its own path and permission. */
function contractsOf(regime: Regime, feature: 'COMPLIANCE.IFTI' | 'COMPLIANCE.PTR') {
  const base = `compliance/${regime}`;
  const [read, create, update] = [[`${feature}:read`], [`${feature}:create`], [`${feature}:update`]] as const;
  const transfersFeed = feed({
    name: `${regime}Transfers`,
    access: read,

    filter: filterOf({
      search,
      status: listOf(z.enum(TRANSFER_STATUSES)).optional(),
      scope: z.enum(['crossBorder', 'domestic']).optional(),
      origin: z.enum(['known', 'unknown']).optional(),
      reportId: id.optional(),
    }),
    row: transfer,
  });
  const reportsFeed = feed({ name: `${regime}Reports`, access: read, filter: filterOf({}), row: report });
  return {
    regime,
    transfersFeed,
    reportsFeed,
    listTransfers: listEndpoint(
      transfersFeed,
      `${base}/transfers`,
      'Every movement of money at the bank: reported, due or excluded',
    ),
    listReports: listEndpoint(reportsFeed, `${base}/reports`, 'Prepared and lodged reports'),
    amendTransfer: endpoint({
      method: 'PUT',
      path: `${base}/transfers/{id}`,
      summary: 'Fill in or change details. For a reported transfer, this makes a correction due',
      access: update,
      params: byId,
      body: z.object({ details: transferDetails.partial(), reason: text(256), expectedVersion }),
      reply: transfer,
      refusals: [
        regulatoryRefusals.inPreparedReport,
        regulatoryRefusals.nothingChanged,
        regulatoryRefusals.dayToCome,
      ],
    }),
    handleTransfer: endpoint({
      method: 'PUT',
      path: `${base}/transfers/handle/{id}`,
      summary: 'Exclude a transfer with a reason, or include one that was excluded',
      access: update,
      params: byId,
      body: z.object({ action: z.enum(['exclude', 'include']), reason: text(256), expectedVersion }),
      reply: transfer,
      refusals: [regulatoryRefusals.inPreparedReport],
    }),
    decideOrigin: endpoint({
      method: 'POST',
      path: `${base}/transfers/origins`,
      summary: 'Decide whether transfers of unknown origin crossed a border: all of those named, or none',
      access: update,
      body: z.object({
        ids: z.array(id).min(1).max(MAX_REPORT_LINES),
        origin: z.enum(['domestic', 'abroad']),
        countryCode: countryCode
          .optional()
          .meta({ description: "For `abroad`: the country of the other party's bank" }),
        reason: text(200),
      }),
      reply: z.object({ count: z.number() }),
      refusals: [regulatoryRefusals.originIsHome],
    }),
    prepareReport: endpoint({
      method: 'POST',
      path: `${base}/reports`,
      summary: 'Put transfers into a report: those named, or else all that are due and complete',
      access: create,
      body: z.object({ ids: z.array(id).min(1).max(MAX_REPORT_LINES).optional() }),
      reply: report,
      refusals: [
        regulatoryRefusals.nothingToReport,
        regulatoryRefusals.regimeDoesNotApply,
        regulatoryRefusals.entityNumberNeeded,
        regulatoryRefusals.originUndecided,
        regulatoryRefusals.fieldsMissing,
        regulatoryRefusals.inPreparedReport,
      ],
    }),
    exportReport: endpoint({
      method: 'GET',
      path: `${base}/reports/{id}/export`,
      summary:
        'Download a report as it was prepared. `regulator` is the file to lodge, checked against the uploaded schema',
      access: read,
      params: byId,
      query: z.object({ format: z.enum(['regulator', 'xml', 'xlsx']) }),
      reply: 'file',
      refusals: [
        regulatoryRefusals.failsSchema,
        regulatoryRefusals.entityNumberNeeded,
        regulatoryRefusals.lookupCodesNeeded,
        regulatoryRefusals.noLodgementFile,
      ],
    }),
    lodgeReport: endpoint({
      method: 'PUT',
      path: `${base}/reports/lodge/{id}`,
      summary: 'Record that the regulator has received a report',
      access: update,
      params: byId,
      body: z.object({ receiptNo: text(60), lodgedOn: date.optional() }),
      reply: report,
      refusals: [regulatoryRefusals.lodgementDate],
    }),
    correctReceipt: endpoint({
      method: 'PUT',
      path: `${base}/reports/receipt/{id}`,
      summary: "Correct a lodged report's receipt number or date",
      access: update,
      params: byId,
      body: z.object({ receiptNo: text(60), lodgedOn: date.optional(), reason: text(200), expectedVersion }),
      reply: report,
      refusals: [
        regulatoryRefusals.lodgementDate,
        regulatoryRefusals.nothingChanged,
        regulatoryRefusals.inPreparedReport,
      ],
    }),
    getSchema: endpoint({
      method: 'GET',
      path: `${base}/schema`,
      summary: "The regulator's schema that was uploaded, if any",
      access: read,
      reply: schema.nullable(),
    }),
    uploadSchema: endpoint({
      method: 'POST',
      path: `${base}/schema`,
      summary:
        "Upload the regulator's XSD and each file that it includes, or a zip of them, in place of any before",
      access: update,
      uploads: ['xml', 'csv', 'zip'],
      reply: schema,
      refusals: [fileRefusals.unreadableFile, regulatoryRefusals.regimeDoesNotApply],
    }),
    removeSchema: endpoint({
      method: 'DELETE',
      path: `${base}/schema`,
      summary: 'Stop checking reports against the uploaded schema',
      access: update,
      reply: z.null(),
    }),
    discardReport: endpoint({
      method: 'PUT',
      path: `${base}/reports/discard/{id}`,
      summary: 'Discard a report that was not lodged. Its transfers can go into another',
      access: update,
      params: byId,
      reply: report,
    }),
  };
}

export const ifti = contractsOf('ifti', 'COMPLIANCE.IFTI');
export const ptr = contractsOf('ptr', 'COMPLIANCE.PTR');
export type RegimeContracts = typeof ifti;
