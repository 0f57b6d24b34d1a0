import { sql } from 'kysely';
import * as contract from '#shared/modules/transfers/bank-files/contract';
import { may } from '#gateway/platform/actor';
import { findRecord } from '#gateway/platform/feeds/selection';
import { feedSource } from '#gateway/platform/feeds/source';
import { readAttachment } from '#gateway/platform/files/store';
import { commandOn, preparedCommand, read, readList } from '#gateway/platform/http/route';
import type { Module } from '#gateway/platform/module';
import type { Connections } from '../../parties/connections/index.js';
import { answers } from './answers.js';
import { actionsOn, decideDelivery, requireNoneKeptBack } from './delivery.js';
import { createAndQueue, exchangeSchedule } from './exchange/schedule.js';
import { SFTP, type OpenFileServer } from './exchange/server.js';
import { setAsideRoutes, setAsideRows } from './exchange/set-aside.js';
import { applyStatusReports, readStatusReports } from './status-reports.js';
import { resends } from './store.js';

export { createBankFile } from './create.js';
export type { FileServer, SftpSettings } from './exchange/server.js';

const outstanding = sql<number>`(
  select count(*)::int from bank_file_items join payments using (bank_reference)
  where file_id = bank_files.id and payments.status = 'sentToBank')`;

const rows = feedSource({
  feed: contract.bankFilesFeed,
  scope: 'tenant',
  topics: ['bankFile', 'payment'],
  totals: true,
  query: (tx) =>
    tx
      .selectFrom('bankFiles')
      .innerJoin('channels', 'channels.id', 'bankFiles.channelId')
      .leftJoin('bankFileDeliveries as d', 'd.fileId', 'bankFiles.id')
      .selectAll('bankFiles')
      .select([
        'channels.name as channelName',
        outstanding.as('outstanding'),
        'd.status',
        resends.column('bankFiles.id').as('resend'),
      ]),
  present: (file, viewer) => ({
    name: file.attachment.name,
    userName: file.createdBy,
    creationTime: file.createdAt.toISOString(),
    delivery: file.status ?? 'byHand',
    resendAsked: file.resend !== null,
    allowedActions: may(viewer, contract.decideDelivery.access)
      ? actionsOn(file.status, file.resend, viewer)
      : [],
    ...file,
  }),
});

export function bankFilesModule(connections: Connections, open: OpenFileServer): Module {
  const banks = connections.register(SFTP);
  return {
    answers,
    feeds: [rows, setAsideRows],
    schedules: [exchangeSchedule(banks, open, connections.platform.clock)],
    routes: [
      ...setAsideRoutes,
      readList(rows, contract.listBankFiles),
      commandOn(rows, contract.createBankFile, (context, { body }) =>
        createAndQueue(context, banks, body.channelId),
      ),
      commandOn(rows, contract.decideDelivery, (context, { params, body }) =>
        decideDelivery(context, params.id, body.action),
      ),
      read(contract.downloadBankFile, async (context, { params }) => {
        const { attachment, status } = await findRecord(context, rows, params.id);
        if (!contract.isDownloadable(status ?? 'byHand')) throw contract.bankFileRefusals.fileOnItsWay();
        if ((status ?? 'byHand') === 'byHand') await requireNoneKeptBack(context, params.id);
        return readAttachment(context, [attachment], attachment.id);
      }),
      preparedCommand(
        contract.uploadStatusReports,
        (_, { files }) => readStatusReports(files),
        applyStatusReports,
      ),
    ],
  };
}
