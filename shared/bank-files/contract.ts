import { z } from 'zod';
import { FILE_FORMATS } from '../channels/channel.js';
import { endpoint } from '../contract/endpoint.js';
import { feed, filterOf, listEndpoint } from '../contract/feed.js';
import { byId, id } from '../contract/fields.js';
import { defineRefusals } from '../contract/refusal.js';
import { day, decimal, moment } from '../contract/reply.js';
import { fileRefusals } from '../files/contract.js';

export const bankFileRefusals = defineRefusals({
  nothingToFile: {
    status: 409,
    text: ['No payment is waiting for a file on this channel.', '该通道没有等待生成文件的付款。'],
  },
  notAFileChannel: {
    status: 422,
    text: ['This channel does not send by file.', '该通道不通过文件发送。'],
    field: 'channelId',
  },
});

const bankFile = z.object({
  id: z.string(),
  /** The message id inside the file. */
  referenceNo: z.string(),
  name: z.string(),
  channelId: z.string(),
  channelName: z.string(),
  format: z.enum(FILE_FORMATS),
  executionDate: day,
  payments: z.number(),
  /** Those of which the bank has not yet reported the end. */
  outstanding: z.number(),
  totals: z.array(z.object({ currencyCode: z.string(), amount: decimal })),
  userName: z.string(),
  creationTime: moment,
});

export const bankFilesFeed = feed({
  name: 'bankFiles',
  access: ['BUSINESS-CENTRE.PAYMENT:read'],
  filter: filterOf({}),
  row: bankFile,
});
export const listBankFiles = listEndpoint(
  bankFilesFeed,
  'payment/bankfiles',
  'List the files made for banks',
);

export const createBankFile = endpoint({
  method: 'POST',
  path: 'payment/bankfiles',
  summary: "Put a channel's released payments in a file. Each is in one file only",
  access: ['BUSINESS-CENTRE.PAYMENT:update'],
  body: z.object({ channelId: id }),
  reply: bankFile,
  refusals: Object.values(bankFileRefusals),
});

export const downloadBankFile = endpoint({
  method: 'GET',
  path: 'payment/bankfiles/{id}',
  summary: 'The file as it was made, byte for byte',
  access: createBankFile.access,
  params: byId,
  reply: 'file',
});

export const STATUS_RESULTS = [
  'completed',
  'failed',
  'needsSecondPerson',
  'pending',
  'alreadyKnown',
  'contradicts',
  'duplicate',
  'unknown',
] as const;
export type StatusResult = (typeof STATUS_RESULTS)[number];

export const uploadStatusReports = endpoint({
  method: 'POST',
  path: 'payment/bankfiles/status',
  summary:
    "Read a bank's pain.002 status reports, and complete or fail the payments in them. A failure takes a second person, who approves it or reads the report too",
  access: createBankFile.access,
  uploads: ['xml', 'csv'],
  reply: z.array(
    z.object({
      fileName: z.string(),
      /** Our reference of the payment, or of the file when the report is on a file that we do not know. */
      reference: z.string(),
      paymentId: z.string().nullable(),
      bankStatus: z.string(),
      reason: z.string(),
      result: z.enum(STATUS_RESULTS),
    }),
  ),
  refusals: [fileRefusals.unreadableFile],
});
