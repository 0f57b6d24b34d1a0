import { z } from 'zod';
import { endpoint } from '../contract/endpoint.js';
import { feed, filterOf, listEndpoint, search } from '../contract/feed.js';
import {
  amount,
  byId,
  checkDecimals,
  currencyCode,
  expectedVersion,
  id,
  listOf,
  optionalText,
} from '../contract/fields.js';
import { defineRefusals } from '../contract/refusal.js';
import { decimal, moment, timelineOf } from '../contract/reply.js';
import { attachment, DOCUMENT_TYPES, fileRefusals } from '../files/contract.js';

export const depositRefusals = defineRefusals({
  alreadyConfirmed: {
    status: 409,
    text: [
      'You have confirmed this deposit. A second person must confirm it too.',
      '您已确认过此入金，须由另一人再次确认。',
    ],
  },
  noCollectionAccount: {
    status: 422,
    text: ['Deposits in {{currency}} are not accepted.', '不接受 {{currency}} 入金。'],
    field: 'currencyCode',
  },
});

export const DEPOSIT_STATUSES = ['pendingFund', 'completed', 'cancelled'] as const;
export const DEPOSIT_STEPS = [
  'announced',
  'attached',
  'confirmed',
  'bankReported',
  'credited',
  'cancelled',
] as const;
export type DepositStatus = (typeof DEPOSIT_STATUSES)[number];
export type DepositStep = (typeof DEPOSIT_STEPS)[number];

export const collectionAccount = z.object({
  bankName: z.string(),
  accountName: z.string(),
  accountNumber: z.string(),
  routingNumber: z.string(),
  swiftCode: z.string(),
});
export type CollectionAccount = z.output<typeof collectionAccount>;

const client = z.object({
  id: z.string(),
  /** The client quotes this on the transfer, so that the bank's report can be matched. */
  referenceNo: z.string(),
  status: z.enum(DEPOSIT_STATUSES),
  currencyCode: z.string(),
  amount: decimal,
  payTo: collectionAccount.nullable(),
  attachments: z.array(attachment),
  companyId: z.string(),
  companyName: z.string(),
  creationTime: moment,
  version: z.number(),
  timeline: timelineOf(DEPOSIT_STEPS),
  allowedActions: z.array(z.enum(['confirm', 'cancel', 'attach'])),
});

const staff = client.extend({
  confirmations: z.number(),
  bankReference: z.string().nullable(),
  payerName: z.string().nullable(),
});
const deposit = { client, staff };

export const depositsFeed = feed({
  name: 'deposits',
  access: [
    'DEPOSIT.HISTORY:read',
    'HOME:read',
    'BUSINESS-CENTRE.DEPOSIT:read',
    'CLIENT-SERVICE.DEPOSIT:read',
  ],
  filter: filterOf({ search, companyId: id.optional(), status: listOf(z.enum(DEPOSIT_STATUSES)).optional() }),
  row: deposit,
});

export const listDeposits = listEndpoint(depositsFeed, 'payment/deposits', 'List deposits');

export const getDeposit = endpoint({
  method: 'GET',
  path: 'payment/deposits/{id}',
  summary: 'One deposit, with the account to pay',
  access: depositsFeed.access,
  params: byId,
  reply: deposit,
});

export const announceDeposit = endpoint({
  method: 'POST',
  path: 'payment/deposits',
  summary: 'Say that money is on its way. This credits nothing',
  access: ['DEPOSIT.CREATE:create', 'HOME:create'],
  body: z
    .object({ currencyCode, amount })
    .superRefine((body, context) => checkDecimals(context, 'amount', body.amount, body.currencyCode)),
  reply: deposit,
  refusals: [depositRefusals.noCollectionAccount],
});

export const confirmDeposit = endpoint({
  method: 'PUT',
  path: 'payment/deposits/confirm/{id}',
  summary: 'Confirm that the money arrived. The second person to confirm credits it',
  access: ['BUSINESS-CENTRE.DEPOSIT:update'],
  params: byId,
  body: z.object({ expectedVersion }),
  reply: deposit,
  refusals: [depositRefusals.alreadyConfirmed],
});

export const cancelDeposit = endpoint({
  method: 'PUT',
  path: 'payment/deposits/cancel/{id}',
  summary: 'Cancel a deposit whose money has not arrived',
  access: ['DEPOSIT.HISTORY:update', 'HOME:update', 'BUSINESS-CENTRE.DEPOSIT:update'],
  params: byId,
  body: z.object({ reason: optionalText(200).optional(), expectedVersion }),
  reply: deposit,
});

export const attachToDeposit = endpoint({
  method: 'POST',
  path: 'payment/deposits/{id}/files',
  summary: 'Attach proof of the transfer',
  access: ['DEPOSIT.HISTORY:update', 'HOME:update'],
  params: byId,
  uploads: DOCUMENT_TYPES,
  reply: deposit,
  refusals: Object.values(fileRefusals),
});

export const getDepositFile = endpoint({
  method: 'GET',
  path: 'payment/deposits/{id}/files/{fileId}',
  summary: 'Download an attachment',
  access: depositsFeed.access,
  params: z.object({ id, fileId: id }),
  reply: 'file',
});

export const suspenseFeed = feed({
  name: 'suspense',
  access: ['BUSINESS-CENTRE.DEPOSIT:read'],
  filter: filterOf({}),
  row: z.object({
    id: z.string(),
    bankReference: z.string(),
    currencyCode: z.string(),
    amount: decimal,
    payerName: z.string(),
    paymentReference: z.string(),
    creationTime: moment,
  }),
});

export const listSuspense = listEndpoint(
  suspenseFeed,
  'payment/suspense',
  'Money that the bank reported and that matched no client',
);
