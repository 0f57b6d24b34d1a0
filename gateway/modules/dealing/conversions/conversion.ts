import { addDays, type CalendarDate } from '#shared/calendar/date';
import { dateIn, momentIn, tradeDateAt } from '#shared/calendar/zone';
import type {
  ConversionStatus,
  ConversionStep,
  ConversionType,
  CorrectionEffect,
  HrrAssessment,
  Preview,
  SettlementType,
} from '#shared/modules/dealing/conversions/contract';
import type { RightTerms } from '#shared/modules/dealing/conversions/corrections';
import type { HomeDeal } from '#shared/modules/dealing/conversions/home-side';
import { money, type Money } from '#shared/money/money';
import { dealOf, type Deal } from '#shared/money/deal';
import { lifecycle, type Tracked } from '#gateway/platform/records/lifecycle';
import type { PastMarket } from '../../market/pricing/index.js';
import type { Tenant } from '../../parties/tenants/index.js';

/** What is fixed at the moment of dealing. */
export interface Terms extends Deal {
  readonly costRate: string;
  readonly type: ConversionType;
  readonly startDate: CalendarDate | null;
  readonly settlementDate: CalendarDate;
  readonly settlesWhenFunded: boolean;
}

/** A change that waits for the decisions in its `waitsFor`. The conversion stands as it is meanwhile. */
export interface Amendment extends Preview {
  readonly requestedById: string;
  readonly requestedBy: string;
  readonly byStaff: boolean;
  readonly reason: string | null;
  readonly hrrRoleIds: readonly string[];
  /** The figures on which staff have already approved it. */
  readonly approved?: { readonly shortfall?: string; readonly hrr?: HrrAssessment | null };
}

export interface RightPrice {
  readonly rate: string;
  readonly costRate: string;
  readonly lossIsError: boolean;
  readonly past: PastMarket;
  readonly evidence: NonNullable<CorrectionEffect['market']>['evidence'];
}

/** Staff see it as an amendment. It is kept apart, since a client may not know of it and it outlasts settlement. */
export interface Correction extends Amendment {
  /** Null for a plain void. */
  readonly terms: RightTerms | null;
  /** Absent for a plain void, and for one that was asked for in 0.1.0. */
  readonly price?: RightPrice;
}

export interface Conversion extends Tracked<ConversionStatus, ConversionStep>, Terms, HomeDeal {
  readonly tradeDate: CalendarDate;
  readonly settlementType: SettlementType;
  /** The tenor asked for, when the credit facility pays. */
  readonly creditWeeks: number | null;
  readonly funded: boolean;
  readonly priority: number | null;
  /** The initial margin that it holds now. */
  readonly marginMinor: bigint;
  /** What the amendment that ended it cost the client. */
  readonly costMinor: bigint | null;
  readonly amendment: Amendment | null;
  readonly correction: Correction | null;
  readonly correctsId: string | null;
  /** Its rate beats its cost through the house's mistake. */
  readonly lossIsError: boolean;
  /** The market when it was struck. Null for one that came from an option, from another system or from 0.1.0. */
  readonly pastMarket: PastMarket | null;
  readonly parentId: string | null;
  readonly familyId: string;
  /** The value date of the first of its family, from which rolled days are counted. */
  readonly originalDate: CalendarDate;
  readonly orderId: string | null;
  readonly optionId: string | null;
  readonly comment: string | null;
  readonly commentInternal: string | null;
  readonly createdById: string;
  readonly createdBy: string;
  readonly byStaff: boolean;
  /** It was an open deal from the one to the other. */
  readonly dealtAt: Date | null;
  readonly endedAt: Date | null;
}

export const UNSETTLED = ['processing', 'overdue'] as const;
const STANDING = [...UNSETTLED, 'completed'] as const;

const steps = lifecycle<Conversion>({
  requested: { from: ['pendingApproval'] },
  approved: { from: ['pendingApproval'] },
  rejected: { from: ['pendingApproval'], to: 'rejected' },
  withdrawn: { from: ['pendingApproval'], to: 'cancelled' },
  booked: { from: ['pendingApproval'], to: 'processing' },
  // The first step of a conversion that replaces an unsettled one.
  carriedOver: { from: ['pendingApproval'], to: 'processing' },
  // Only on timelines from 0.1.0, for one that corrected a settled one.
  restated: { from: [] },
  funded: { from: UNSETTLED },
  overdue: { from: ['processing'], to: 'overdue' },
  settled: { from: UNSETTLED, to: 'completed' },
  prioritised: { from: UNSETTLED },
  unbound: { from: UNSETTLED },
  methodChanged: { from: UNSETTLED },
  amendmentRequested: { from: UNSETTLED },
  amendmentApproved: { from: UNSETTLED },
  amendmentRejected: { from: UNSETTLED },
  amendmentWithdrawn: { from: UNSETTLED },
  split: { from: UNSETTLED, to: 'split' },
  dateChanged: { from: UNSETTLED, to: 'amended' },
  correctionRequested: { from: STANDING },
  correctionApproved: { from: STANDING },
  correctionRejected: { from: STANDING },
  correctionWithdrawn: { from: STANDING },
  corrected: { from: STANDING, to: 'amended' },
  voided: { from: STANDING, to: 'voided' },
  cancelled: { from: UNSETTLED, to: 'cancelled' },
  closedOut: { from: UNSETTLED, to: 'cancelled' },
});

export const { can, require: requireStep } = steps;

export const isUnsettled = (conversion: Conversion) => can(conversion, 'settled');

export const advance: typeof steps.advance = (conversion, step, occasion, note) => {
  const next = steps.advance(conversion, step, occasion, note);
  if (isUnsettled(next) === isUnsettled(conversion)) return next;
  return isUnsettled(next)
    ? { ...next, dealtAt: occasion.now, endedAt: null }
    : { ...next, endedAt: occasion.now };
};

/** Whether it is, or ever was, a binding deal. */
export const wasDealt = ({ timeline }: Conversion) =>
  timeline.some(({ step }) => step === 'booked' || step === 'carriedOver' || step === 'restated');

/** Its hold is borrowed money, which must go back to the loan if it does not settle. */
export const holdsCredit = (conversion: Conversion) =>
  conversion.settlementType === 'creditFacility' && isUnsettled(conversion);

export const marginIn = (conversion: Conversion): Money =>
  money(conversion.marginCurrency, conversion.marginMinor);

export function termsIn(terms: Terms): Terms {
  const { costRate, type, startDate, settlementDate, settlesWhenFunded } = terms;
  return { ...dealOf(terms), costRate, type, startDate, settlementDate, settlesWhenFunded };
}

type Priced = Omit<Terms, 'settlementDate' | 'settlesWhenFunded'> & { requestedDate: CalendarDate | null };

const paysAtOnce = (type: SettlementType) => type === 'eWallet' || type === 'creditFacility';

/**
 * With no date asked for, the wallet or the facility settles today, and money sent from outside is due by spot.
 * What settles at once is only an entry in the tenant's books, so its day is the tenant's and not the market's.
 */
export function termsOf(
  priced: Priced,
  settlementType: SettlementType,
  spotDate: CalendarDate,
  now: Date,
  { timeZone }: Tenant,
) {
  const isAtOnce = priced.requestedDate === null && paysAtOnce(settlementType);
  const tradeDate = isAtOnce ? dateIn(timeZone, now) : tradeDateAt(now);
  const settlementDate = priced.requestedDate ?? (isAtOnce ? tradeDate : spotDate);
  const terms = termsIn({ ...priced, settlementDate, settlesWhenFunded: priced.requestedDate === null });
  return { ...terms, tradeDate, settlementType, originalDate: settlementDate };
}

export function isBookEntry(conversion: Conversion): boolean {
  return conversion.settlesWhenFunded && paysAtOnce(conversion.settlementType);
}

/** The client's own money is set aside for it as it is booked. */
export const isPaidAsBooked = (deal: Pick<Conversion, 'type' | 'settlementType'>) =>
  deal.type === 'spot' && deal.settlementType === 'eWallet';

/** The day from which a forward takes money from the wallet. A spot deal takes it from the start. */
export function fundingOpensOn(
  terms: Pick<Terms, 'type' | 'settlementDate'>,
  tenant: Tenant,
): CalendarDate | null {
  return terms.type === 'spot' ? null : addDays(terms.settlementDate, -tenant.settings.forwardFundingDays);
}

/** Whether money already in the wallet should fund it now. A spot deal paid from outside waits for a credit. */
export function drawsOnWallet(
  conversion: Pick<Conversion, 'type' | 'settlementDate' | 'settlementType'>,
  tenant: Tenant,
  now: Date,
): boolean {
  const opensOn = fundingOpensOn(conversion, tenant);
  return opensOn === null ? conversion.settlementType === 'eWallet' : opensOn <= tradeDateAt(now);
}

export function isDue(
  terms: Pick<Terms, 'settlesWhenFunded' | 'settlementDate'>,
  tenant: Tenant,
  now: Date,
): boolean {
  return terms.settlesWhenFunded || terms.settlementDate <= dateIn(tenant.timeZone, now);
}

export function isPastCutOff(terms: Pick<Terms, 'settlementDate'>, tenant: Tenant, now: Date): boolean {
  return now >= momentIn(tenant.timeZone, terms.settlementDate, tenant.settings.settlementCutOff);
}
