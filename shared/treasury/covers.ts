import { z } from 'zod';
import { endpoint } from '../contract/endpoint.js';
import { feed, filterOf, listEndpoint } from '../contract/feed.js';
import { text } from '../contract/fields.js';
import { defineRefusals } from '../contract/refusal.js';

export const coverRefusals = defineRefusals({
  unknownProvider: {
    status: 422,
    text: ['Choose one of the liquidity providers.', '请选择一家流动性提供商。'],
    field: 'providerId',
  },
  providerExists: {
    status: 409,
    text: ['There is already a provider with this name.', '已有同名的流动性提供商。'],
    field: 'name',
  },
});

export const COVER_STATUSES = ['sending', 'unanswered', 'filled', 'partFilled', 'rejected'] as const;
export type CoverStatus = (typeof COVER_STATUSES)[number];

/** Sent by a dealer, sent by the back-to-back rules, or dealt outside the system and recorded afterwards. */
export const COVER_ORIGINS = ['dealer', 'automatic', 'recorded'] as const;
export type CoverOrigin = (typeof COVER_ORIGINS)[number];

export const providersFeed = feed({
  name: 'providers',
  access: ['BUSINESS-CENTRE.RISK-HEDGING:read', 'BUSINESS-CENTRE.CONVERSION:read'],
  filter: filterOf({}),
  row: z.object({ id: z.string(), name: z.string() }),
});

export const listProviders = listEndpoint(
  providersFeed,
  'trade/providers',
  'The liquidity providers that the desk deals with',
);

export const addProvider = endpoint({
  method: 'POST',
  path: 'trade/providers',
  summary: 'Add a liquidity provider',
  access: ['BUSINESS-CENTRE.RISK-HEDGING:create'],
  body: z.object({ name: text(80) }),
  reply: providersFeed.row,
  refusals: [coverRefusals.providerExists],
});
