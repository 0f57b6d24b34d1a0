import type { CalendarDate } from '#shared/calendar/date';
import type { Attachment } from '#shared/files/contract';
import type { OptionQuote, QuotationStatus, QuotationStep } from '#shared/modules/dealing/options/contract';
import type { Structure } from '#shared/modules/dealing/options/structure';
import { lifecycle, takenBy, type Tracked } from '#gateway/platform/records/lifecycle';

/** The company of a request for someone who is not yet a client. No record has this id. */
export const PROSPECT = 'eeeeeeee-eeee-eeee-eeee-eeeeeeeeeeee';

export interface Expiry {
  readonly expiryDate: CalendarDate;
  readonly deliveryDate: CalendarDate;
}

export interface Quotation extends Tracked<QuotationStatus, QuotationStep> {
  readonly clientName: string;
  readonly terms: Structure;
  readonly expiries: readonly Expiry[];
  readonly quote: OptionQuote | null;
  readonly comment: string | null;
  /** The client's confirmation of the current quote. */
  readonly attachments: readonly Attachment[];
}

const WAITING = ['requested', 'taken', 'repriced'] as const;
const PRICED = ['quoted', 'expired'] as const;

export const {
  can,
  advance,
  require: requireStep,
} = lifecycle<Quotation>({
  requested: { from: ['requested'] },
  taken: { from: WAITING, to: 'taken' },
  quoted: { from: ['taken', 'repriced', ...PRICED], to: 'quoted' },
  repriceRequested: { from: PRICED, to: 'repriced' },
  attached: { from: ['quoted'] },
  detached: { from: ['quoted'] },
  expired: { from: ['quoted'], to: 'expired' },
  executed: { from: ['quoted'], to: 'executed' },
  cancelled: { from: [...WAITING, ...PRICED], to: 'cancelled' },
  rejected: { from: [...WAITING, 'quoted'], to: 'rejected' },
});

export const lastToTake = (quotation: Quotation, step: QuotationStep) => takenBy(quotation, step).at(-1);
