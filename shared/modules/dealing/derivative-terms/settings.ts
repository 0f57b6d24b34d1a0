import { z } from 'zod';

/** What a class of client may be kept from. A rollover and leverage are features of the others. */
export const GATED_PRODUCTS = [
  'forward',
  'windowForward',
  'rollover',
  'vanilla',
  'collar',
  'participatingForward',
  'knockInForward',
  'knockOutForward',
  'leverage',
] as const;
export type GatedProduct = (typeof GATED_PRODUCTS)[number];

/** Part of the tenant's settings. Each has a default. */
export const derivativeSettings = {
  /** The tenant's own LEI, with which its UTIs begin. */
  reportingLei: z.string().nullable().default(null),
  /** By default, nothing that can take a client's protection away or bind it to more than it hedged. */
  retailProducts: z
    .array(z.enum(GATED_PRODUCTS))
    .default(['forward', 'windowForward', 'rollover', 'vanilla', 'collar', 'participatingForward']),
  /** Each wording with the moment from which it stood, oldest first, since a confirmation names that of its deal. */
  governingTerms: z.array(z.object({ from: z.string(), text: z.string() })).default([]),
};
