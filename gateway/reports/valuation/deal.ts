import { z } from 'zod';
import { day, decimal } from '#shared/contract/reply';
import { structure } from '#shared/modules/dealing/options/structure';
import { DEAL_KINDS } from '#shared/reports/valuation';

/** JSON holds one as a string. */
export const minor = z.coerce.bigint();

/** What profit is grouped by. */
export const dimensions = z.object({
  pair: z.string().nullable(),
  product: z.string().nullable(),
  dealer: z.string().nullable(),
});

/** A deal, over the days at whose end it was open on the same terms. One whose terms changed is here more than once. */
export const openDeal = dimensions.extend({
  kind: z.enum(DEAL_KINDS),
  id: z.string(),
  referenceNo: z.string(),
  /** The client's name, or the provider's. */
  counterparty: z.string(),
  pair: z.string(),
  product: z.string(),
  from: day,
  /** The first day at whose end it was not, or null if that is after the days asked for. */
  until: day.nullable(),
  valueDate: day,
  rate: decimal,
  /** What the house gets, or if negative gives, with its margin. An option has neither. */
  baseMinor: minor,
  counterMinor: minor,
  /** The part of those that the error account will bear. */
  error: z.object({ currency: z.string(), minor }).nullable(),
  option: z
    .object({ terms: structure.extend({ strike: decimal }), expiryDate: day, isTouched: z.boolean() })
    .nullable(),
});
export type OpenDeal = z.output<typeof openDeal>;

export const isOpenOn = (date: string, { from, until }: OpenDeal) =>
  from <= date && (until === null || date < until);
