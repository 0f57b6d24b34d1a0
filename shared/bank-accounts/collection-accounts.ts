import { z } from 'zod';
import { endpoint } from '../contract/endpoint.js';
import { feed, filterOf, listEndpoint } from '../contract/feed.js';
import { currencyCode, optionalText, text } from '../contract/fields.js';
import { accountNumber, bankDetails, optionalBic } from './fields.js';

export const collectionAccountsFeed = feed({
  name: 'collectionAccounts',
  access: ['BUSINESS-CENTRE.DEPOSIT:read', 'CASH-MANAGEMENT.CAPITAL-ACCOUNT:read'],
  filter: filterOf({}),
  row: bankDetails.extend({ id: z.string(), currencyCode: z.string() }),
});

export const listCollectionAccounts = listEndpoint(
  collectionAccountsFeed,
  'account/collectionaccounts',
  "The tenant's own bank accounts, into which clients pay",
);

export const setCollectionAccount = endpoint({
  method: 'PUT',
  path: 'account/collectionaccounts',
  summary: 'Set the account that collects a currency. The settlement team is told of the change',
  access: ['CASH-MANAGEMENT.CAPITAL-ACCOUNT:update'],
  body: z.object({
    currencyCode,
    bankName: text(100),
    accountName: text(140),
    accountNumber,
    routingNumber: optionalText(20),
    swiftCode: optionalBic,
    payId: optionalText(100).toLowerCase().optional(),
  }),
  reply: collectionAccountsFeed.row,
});
