import { z } from 'zod';
import { amount } from '../../../contract/fields.js';
import { limitAmount } from '../../../contract/limit-fields.js';

/** Part of the tenant's settings. Each has a default. */
export const ordersSettings = {
  /** A triggered order worth up to this many AUD fills without a dealer. With null, none does. */
  autoFillUpToAud: limitAmount.nullable().default(null),
  /** For a company whose terms staff have not set. The loss is in AUD. */
  defaultTerms: z
    .object({ tenorDays: z.int().min(0), initialMarginPercent: z.string(), maxUnrealisedLoss: amount })
    .default({ tenorDays: 370, initialMarginPercent: '5', maxUnrealisedLoss: '50000' }),
};
