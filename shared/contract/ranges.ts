import type { z } from 'zod';
import { amount, currencyCode, date } from './fields.js';

/** Filter fields for a feed of deals or of money that moves. Both ends of a range are included. */
export const ranges = {
  from: date.optional().meta({ description: "The first day of creation, in the tenant's time zone" }),
  to: date.optional(),
  currencyCode: currencyCode.optional(),
  minAmount: amount
    .optional()
    .meta({ description: 'For a deal, one side must fit the currency and both amounts' }),
  maxAmount: amount.optional(),
};

export const datedRanges = { ...ranges, valueDate: date.optional() };

export type Ranges = z.output<z.ZodObject<typeof datedRanges>>;
