import { randomUUID } from 'node:crypto';
import type { CalendarDate } from '#shared/calendar/date';
import { addBusinessDays, openIn } from '#shared/calendar/value-date';
import { dateIn } from '#shared/calendar/zone';
import type { Attachment } from '#shared/files/contract';
import type { Struck } from '#shared/modules/dealing/options/structure';
import {
  derivativeRefusals,
  type LineAction,
  type LineEvent,
  type LineStatus,
  type Message,
  type ReportStatus,
  type UpiProduct,
} from '#shared/modules/services/derivative-reports/line';
import type { CommandContext, ReadContext } from '#gateway/platform/commands/context';
import { insertAll } from '#gateway/platform/db/sets';
import type { TableOf } from '#gateway/platform/db/tables';
import { versionsOf } from '#gateway/platform/records/versions';
import { reportsDerivatives, type Role } from '../../dealing/derivative-terms/index.js';
import { calendarOf } from '../../market/pricing/index.js';
import { tenantOf } from '../../parties/tenants/index.js';

export type DealKind = 'conversion' | 'option' | 'cover';

export interface Amount {
  readonly currency: string;
  readonly amount: string;
}

/** A client or a provider. */
export interface Party {
  readonly companyId: string | null;
  readonly providerName: string | null;
}

interface Terms {
  readonly executedAt: string;
  /** The first day of a window. */
  readonly startDate: CalendarDate | null;
  readonly settlementDate: CalendarDate;
  readonly rate: string;
  /** What the house gets of each currency, or if negative gives. For an option, on exercise. */
  readonly baseAmount: string;
  readonly counterAmount: string;
  /** Shared by the two legs of a swap. */
  readonly swapId: string | null;
  readonly option: {
    readonly structure: Struck;
    readonly right: 'call' | 'put';
    readonly barrier: string | null;
    readonly premium: Amount;
    /** Shared by the contracts of a structure that has several. */
    readonly packageId: string | null;
  } | null;
}

/** One contract as the repository knows it: a forward, a cover, or one leg of an option's expiry. */
export interface Trade extends Party {
  readonly id: string;
  readonly kind: DealKind;
  readonly dealId: string;
  readonly role: Role;
  /** How often the deal has been withdrawn and listed afresh. */
  readonly turn: number;
  readonly referenceNo: string;
  /** What follows the tenant's LEI in its own UTI. */
  readonly code: string;
  readonly givenUti: string | null;
  readonly product: UpiProduct;
  readonly pair: string;
  readonly terms: Terms;
  readonly priorId: string | null;
  readonly openedAt: Date;
  readonly expiresOn: CalendarDate;
  readonly knockedInAt: Date | null;
  readonly ending: LineEvent | null;
  readonly endedAt: Date | null;
  /** Why none of its lines is sent. */
  readonly exclusion: string | null;
  /** The other party's LEI and the UPI, as they were when its terms were last sent. */
  readonly sentAs: string | null;
}

/** A valuation's value to the house, what a client paid to end a deal, or the collateral held or posted. */
export interface Figures extends Amount {
  readonly delta?: string;
  /** The part of a client's collateral that is initial margin. */
  readonly initialMargin?: string;
}

/** It holds no identifier. Those are looked up as it is sent, so mending one mends every line. */
export interface Line extends Party {
  readonly id: string;
  readonly tradeId: string | null;
  readonly event: LineEvent;
  readonly action: LineAction | null;
  readonly isDaily: boolean;
  readonly occurredAt: Date;
  readonly dueOn: CalendarDate;
  readonly figures: Figures | null;
  readonly status: LineStatus;
  readonly note: string | null;
  /** The last report that it was in, unless that was discarded. */
  readonly reportId: string | null;
}

export interface Report {
  readonly id: string;
  readonly referenceNo: string;
  readonly message: Message;
  readonly status: ReportStatus;
  /** In the file's order, which its records' ids count. */
  readonly lineIds: readonly string[];
  readonly lineCount: number;
  readonly file: Attachment;
  readonly receiptNo: string | null;
  readonly lodgedOn: CalendarDate | null;
  readonly preparedBy: string;
  readonly lodgedBy: string | null;
  readonly createdAt: Date;
}

declare module '#gateway/platform/db/tables' {
  interface Tables {
    /** Triggers fill it. */
    dealsToList: TableOf<{ kind: DealKind; dealId: string }>;
    derivativeTrades: TableOf<Trade, 'terms'>;
    derivativeLines: TableOf<Line, 'figures'>;
    derivativeReports: TableOf<Report, 'lineIds' | 'file'>;
    derivativeDays: TableOf<{ valuedTo: CalendarDate }>;
    rejectionFiles: TableOf<{ digest: string; file: Attachment }, 'file'>;
    upis: TableOf<{ id: string; product: UpiProduct; pair: string; upi: string; version: number }>;
    providerIdentifiers: TableOf<{ providerId: string; lei: string; givesUti: boolean; version: number }>;
  }
}

const BUSINESS_DAYS_TO_REPORT = 2;
export const LEI_LENGTH = 20;

export const tradeVersions = versionsOf('derivativeTrade');
export const reportVersions = versionsOf('derivativeReport');

/** These give a trade's whole terms. */
export const FULL_ACTIONS: readonly LineAction[] = ['NEWT', 'MODI', 'CORR'];

/** The repository is told to forget a trade that ends so. */
export const WITHDRAWALS: readonly LineEvent[] = ['voided', 'corrected'];
export const isWithdrawal = (ending: LineEvent | null | undefined) =>
  WITHDRAWALS.some((each) => each === ending);

/** A tenant's trades, lines and reports change under one lock, which no deal takes. */
export const lockListing = (context: CommandContext) =>
  context.lockCompany(`derivatives of ${context.tenantId}`);

export async function requireReporting(context: ReadContext): Promise<void> {
  if (!reportsDerivatives(await tenantOf(context))) throw derivativeRefusals.notReportedHere();
}

export async function reportingCalendar(context: ReadContext) {
  const { timeZone } = await tenantOf(context);
  const isOpen = openIn(['AUD'], (await calendarOf(context)).isHoliday);
  const dayOf = (moment: Date) => dateIn(timeZone, moment);
  const deadlineAfter = (day: CalendarDate) => addBusinessDays(isOpen, day, BUSINESS_DAYS_TO_REPORT);
  return { isOpen, dayOf, deadlineAfter };
}

type NewLine = Pick<Line, 'event' | 'action' | 'occurredAt' | 'dueOn'> &
  Partial<Pick<Line, 'figures'>> & { readonly exclusion?: string | null };

/** `of` is the line's trade, or for collateral its party. */
export function newLine(of: Party & { readonly id?: string }, line: NewLine): Line {
  const { exclusion = null, figures = null, ...given } = line;
  return {
    ...given,
    figures,
    id: randomUUID(),
    tradeId: of.id ?? null,
    companyId: of.companyId,
    providerName: of.providerName,
    isDaily: line.action === 'VALU' || line.action === 'MARU',
    status: exclusion === null ? 'due' : 'excluded',
    note: exclusion,
    reportId: null,
  };
}

export const insertLines = ({ tx }: CommandContext, rows: readonly Line[]) =>
  insertAll(tx, { table: 'derivativeLines', rows });

/** The feed of lines reloads on any of these, so one stands for as many lines as changed. */
export const linesChanged = (context: CommandContext, verb: string, after: object) =>
  context.changed({ type: `derivativeLine.${verb}`, id: context.tenantId, staffOnly: true, after });
