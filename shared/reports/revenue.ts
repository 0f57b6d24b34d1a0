import { z } from 'zod';
import { endpoint } from '../contract/endpoint.js';
import { day, decimal } from '../contract/reply.js';
import { checkPeriod, periodFields } from './period.js';

export const REVENUE_GROUPS = ['day', 'client', 'dealer', 'pair', 'product'] as const;
export type RevenueGroup = (typeof REVENUE_GROUPS)[number];

export const REVENUE_PARTS = ['spread', 'spreadGlobal', 'fees', 'interest'] as const;
export type RevenuePart = (typeof REVENUE_PARTS)[number];

const parts = z.object({
  /** Sales revenue: the margin on deals and options. */
  spread: decimal,
  /** Global revenue: the margin for settling by credit facility. */
  spreadGlobal: decimal,
  fees: decimal,
  interest: decimal,
  total: decimal,
});

export const getRevenue = endpoint({
  method: 'GET',
  path: 'report/revenue',
  summary:
    "Revenue from the ledger's postings. Values use each day's closing rates, and the market's for today",
  access: ['BUSINESS-CENTRE.REVENUE:read'],
  query: z.object({ ...periodFields, by: z.enum(REVENUE_GROUPS).default('day') }).superRefine(checkPeriod),
  reply: z.object({
    /** In the base currency. Whatever is in an `unpriced` currency is left out of these. */
    total: parts,
    groups: z.array(parts.extend({ id: z.string(), name: z.string() })),
    days: z.array(z.object({ day, total: decimal })),
    unpriced: z.array(z.string()),
    /** As it was posted, beside the movement of the ledger's revenue accounts. */
    currencies: z.array(parts.extend({ currencyCode: z.string(), ledger: decimal })),
  }),
});
