import { z } from 'zod';
import { endpoint } from '../../../contract/endpoint.js';
import { feed, filterOf, listEndpoint } from '../../../contract/feed.js';
import { byId, optionalText } from '../../../contract/fields.js';
import { defineRefusals } from '../../../contract/refusal.js';
import { decimal } from '../../../contract/reply.js';

export const restoreRefusals = defineRefusals({
  comparisonNeeded: {
    status: 409,
    text: [
      'The data was restored from a backup, and the bank may already have {{reference}}. It waits until settlement has compared it with the bank.',
      '数据已从备份恢复，银行可能已收到 {{reference}}，须待结算人员与银行核对后方可继续。',
    ],
  },
});

export const RESTORED_KINDS = ['payment', 'batch', 'refund', 'debit'] as const;
export type RestoredKind = (typeof RESTORED_KINDS)[number];

const access = ['BUSINESS-CENTRE.PAYMENT:update'] as const;

export const restoredItemsFeed = feed({
  name: 'restoredItems',
  access: ['BUSINESS-CENTRE.PAYMENT:read'],
  filter: filterOf({}),
  row: z.object({
    id: z.string(),
    kind: z.enum(RESTORED_KINDS),
    referenceNo: z.string(),
    companyName: z.string().nullable(),
    /** The payee, the payer, or a batch's file. */
    party: z.string().nullable(),
    /** Null for a batch. */
    currencyCode: z.string().nullable(),
    amount: decimal.nullable(),
    atBank: z.boolean(),
  }),
});

export const listRestoredItems = listEndpoint(
  restoredItemsFeed,
  'payment/restored',
  'What was unfinished in a restored backup, and waits to be compared with the bank',
);

export const markAtBank = endpoint({
  method: 'PUT',
  path: 'payment/restored/{id}',
  summary: 'Say that the bank already has it, so that it stays back after the comparison',
  access,
  params: byId,
  body: z.object({ atBank: z.boolean() }),
  reply: restoredItemsFeed.row,
});

export const confirmComparison = endpoint({
  method: 'POST',
  path: 'payment/restored/confirm',
  summary: 'Confirm that the list was compared with the bank. All that the bank does not have may then leave',
  access,
  body: z.object({ comment: optionalText(200).optional() }),
  reply: z.object({ released: z.int() }),
});
