import { sql } from 'kysely';
import * as contract from '#shared/bank-files/contract';
import { findRecord } from '#gateway/platform/feeds/selection';
import { feedSource } from '#gateway/platform/feeds/source';
import { readAttachment } from '#gateway/platform/files/store';
import { command, commandOn, read, readList } from '#gateway/platform/http/route';
import type { Module } from '#gateway/platform/module';
import { createBankFile } from './create.js';
import { readStatusReports } from './status-reports.js';

export { createBankFile } from './create.js';
export { readStatusReports } from './status-reports.js';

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
      .selectAll('bankFiles')
      .select(['channels.name as channelName', outstanding.as('outstanding')]),
  present: (file) => ({
    name: file.attachment.name,
    userName: file.createdBy,
    creationTime: file.createdAt.toISOString(),
    ...file,
  }),
});

export const bankFilesModule: Module = {
  feeds: [rows],
  routes: [
    readList(rows, contract.listBankFiles),
    commandOn(rows, contract.createBankFile, (context, { body }) => createBankFile(context, body.channelId)),
    read(contract.downloadBankFile, async (context, { params }) => {
      const { attachment } = await findRecord(context, rows, params.id);
      return readAttachment(context, [attachment], attachment.id);
    }),
    command(contract.uploadStatusReports, (context, { files }) => readStatusReports(context, files)),
  ],
};
