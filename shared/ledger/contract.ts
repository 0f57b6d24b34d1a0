import { z } from 'zod';
import { endpoint } from '../contract/endpoint.js';
import { feed, filterOf, listEndpoint } from '../contract/feed.js';
import { id } from '../contract/fields.js';
import { defineRefusals } from '../contract/refusal.js';
import { decimal, moment } from '../contract/reply.js';

export const ledgerRefusals = defineRefusals({
  insufficientBalance: {
    status: 422,
    text: ['Your {{currency}} balance is not enough.', '您的 {{currency}} 余额不足。'],
  },
});

export const balancesFeed = feed({
  name: 'balances',
  access: ['EWALLET:read', 'HOME:read', 'CLIENT-SERVICE.STATEMENT:read'],
  filter: filterOf({ companyId: id.optional() }),
  row: z.object({
    id: z.string(),
    companyId: z.string(),
    currencyCode: z.string(),
    available: decimal,
    reserved: decimal,
    /** Initial margin on forwards. Like collateral, it is neither available nor part of `reserved`. */
    margin: decimal,
    collateral: decimal,
  }),
});

export const listBalances = listEndpoint(
  balancesFeed,
  'account/accounts/balances',
  'Wallet balances by currency',
);

export const receivablesFeed = feed({
  name: 'receivables',
  access: balancesFeed.access,
  filter: balancesFeed.filter,
  row: z.object({
    id: z.string(),
    companyId: z.string(),
    companyName: z.string(),
    currencyCode: z.string(),
    amount: decimal,
    owed: decimal,
    creationTime: moment,
  }),
});

export const listReceivables = listEndpoint(
  receivablesFeed,
  'account/accounts/receivables',
  'Losses and charges that a wallet could not cover. Each takes the next credit in its currency',
);

export const verifyLedger = endpoint({
  method: 'GET',
  path: 'report/ledger/verify',
  summary: 'Recompute balances and holds from the postings, and list what disagrees',
  access: ['REPORT.ADMIN:read'],
  reply: z.object({
    problems: z.array(z.string()),
    houseBalances: z.array(z.object({ account: z.string(), currencyCode: z.string(), balance: decimal })),
  }),
});
