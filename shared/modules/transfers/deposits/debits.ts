import { z } from 'zod';
import { endpoint } from '../../../contract/endpoint.js';
import { feed, filterOf, listEndpoint } from '../../../contract/feed.js';
import { byId } from '../../../contract/fields.js';
import { day, decimal, moment } from '../../../contract/reply.js';
import { restoreRefusals } from '../restores/contract.js';
import { depositRefusals } from './refusals.js';

export const debitFilesFeed = feed({
  name: 'debitFiles',
  access: ['BUSINESS-CENTRE.DEPOSIT:read'],
  filter: filterOf({}),
  row: z.object({
    id: z.string(),
    referenceNo: z.string(),
    processingDate: day,
    debits: z.number(),
    total: decimal,
    createdBy: z.string(),
    creationTime: moment,
  }),
});

export const listDebitFiles = listEndpoint(
  debitFilesFeed,
  'payment/debitfiles',
  'The ABA files that collected direct debits',
);

export const collectDebits = endpoint({
  method: 'POST',
  path: 'payment/debitfiles',
  summary: 'Put the waiting direct debits in one ABA file, which starts their clearing',
  access: ['BUSINESS-CENTRE.DEPOSIT:update'],
  body: z.object({}),
  reply: debitFilesFeed.row,
  refusals: [
    depositRefusals.nothingToCollect,
    depositRefusals.debitsNotSetUp,
    restoreRefusals.comparisonNeeded,
  ],
});

export const downloadDebitFile = endpoint({
  method: 'GET',
  path: 'payment/debitfiles/{id}',
  summary: 'Download a debit file. It is the same every time',
  access: collectDebits.access,
  params: byId,
  reply: 'file',
  refusals: [restoreRefusals.comparisonNeeded],
});
