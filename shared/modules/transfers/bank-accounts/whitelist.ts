import { z } from 'zod';
import { endpoint } from '../../../contract/endpoint.js';
import { feed, filterOf, listEndpoint } from '../../../contract/feed.js';
import { byId, expectedVersion, id, optionalText, text } from '../../../contract/fields.js';
import { moment, version } from '../../../contract/reply.js';
import { accountNumber, bankCode } from './fields.js';

const payer = z.object({
  id: z.string(),
  companyId: z.string(),
  accountName: z.string(),
  bankCode: z.string(),
  accountNumber: z.string(),
  note: z.string(),
  addedBy: z.string(),
  version,
  creationTime: moment,
});
const details = { accountName: text(140), bankCode, accountNumber, note: optionalText(200).default('') };
const access = ['COMPLIANCE.DD-APPROVAL:update', 'COMPLIANCE.TRANSACTION-MONITORING:update'] as const;

export const whitelistFeed = feed({
  name: 'accountWhitelist',
  access: ['CLIENT-SERVICE.DEPOSIT:read', 'COMPLIANCE.DD-APPROVAL:read'],
  filter: filterOf({ companyId: id.optional() }),
  row: payer,
});

export const listWhitelist = listEndpoint(
  whitelistFeed,
  'company/accountwhitelists',
  'The payers, besides its verified funding accounts, from whom a client is expected to get money',
);
export const getWhitelistedPayer = endpoint({
  method: 'GET',
  path: 'company/accountwhitelists/{id}',
  summary: 'One whitelisted payer',
  access: whitelistFeed.access,
  params: byId,
  reply: payer,
});
export const whitelistPayer = endpoint({
  method: 'POST',
  path: 'company/accountwhitelists',
  summary: "Add a payer to a client's whitelist",
  access,
  body: z.object({ companyId: id, ...details }),
  reply: payer,
});
export const editWhitelistedPayer = endpoint({
  method: 'PUT',
  path: 'company/accountwhitelists/{id}',
  summary: 'Change a whitelisted payer',
  access,
  params: byId,
  body: z.object({ ...details, expectedVersion }),
  reply: payer,
});
export const removeWhitelistedPayer = endpoint({
  method: 'DELETE',
  path: 'company/accountwhitelists/{id}',
  summary: 'Take a payer off the whitelist',
  access,
  params: byId,
  reply: z.null(),
});
