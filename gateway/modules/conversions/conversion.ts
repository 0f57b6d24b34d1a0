import type { CalendarDate } from '#shared/calendar/date';
import { dateIn, momentIn, tradeDateAt } from '#shared/calendar/zone';
import type { ConversionStatus, ConversionStep, SettlementType } from '#shared/conversions/contract';
import { dealOf, type Deal } from '#shared/pricing/deal';
import { lifecycle, type Tracked } from '#gateway/platform/records/lifecycle';
import { spotDateAt } from '../pricing/index.js';
import type { Tenant } from '../tenants/index.js';

/** What is fixed at the moment of dealing. */
export interface Terms extends Deal {
  readonly costRate: string;
  readonly tradeDate: CalendarDate;
  readonly settlementDate: CalendarDate;
  readonly settlesWhenFunded: boolean;
  readonly settlementType: SettlementType;
}

export interface Conversion extends Tracked<ConversionStatus, ConversionStep>, Terms {
  readonly funded: boolean;
  readonly orderId: string | null;
  readonly comment: string | null;
  readonly createdById: string;
  readonly createdBy: string;
}

export const UNSETTLED = ['processing', 'overdue'] as const;

export const {
  can,
  advance,
  require: requireStep,
} = lifecycle<Conversion>({
  requested: { from: ['pendingApproval'] },
  approved: { from: ['pendingApproval'] },
  rejected: { from: ['pendingApproval'], to: 'rejected' },
  withdrawn: { from: ['pendingApproval'], to: 'cancelled' },
  booked: { from: ['pendingApproval'], to: 'processing' },
  funded: { from: UNSETTLED },
  overdue: { from: ['processing'], to: 'overdue' },
  settled: { from: UNSETTLED, to: 'completed' },
});

/** With no date asked for, the wallet settles today, and money sent from outside is due by spot. */
export function termsOf(
  priced: Deal & { costRate: string; requestedDate: CalendarDate | null },
  settlementType: SettlementType,
  now: Date,
): Terms {
  const tradeDate = tradeDateAt(now);
  return {
    ...dealOf(priced),
    costRate: priced.costRate,
    tradeDate,
    settlementDate:
      priced.requestedDate ?? (settlementType === 'eWallet' ? tradeDate : spotDateAt(priced.pair, now)),
    settlesWhenFunded: priced.requestedDate === null,
    settlementType,
  };
}

export function isBookEntry(terms: Terms): boolean {
  return terms.settlesWhenFunded && terms.settlementType === 'eWallet';
}

export function isDue(terms: Terms, tenant: Tenant, now: Date): boolean {
  return terms.settlesWhenFunded || terms.settlementDate <= dateIn(tenant.timeZone, now);
}

export function isPastCutOff(terms: Pick<Terms, 'settlementDate'>, tenant: Tenant, now: Date): boolean {
  return now >= momentIn(tenant.timeZone, terms.settlementDate, tenant.settings.settlementCutOff);
}
