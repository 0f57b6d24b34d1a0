// What a day of the general ledger is made from, and what it leaves. Amounts are minor units, and a credit is positive.
import { z } from 'zod';
import { day, moment } from '#shared/contract/reply';
import { BOOK_ACCOUNTS } from '#shared/reports/chart';
import { JOURNAL_KINDS } from '#shared/reports/general-ledger';
import { closingMarket } from '#shared/reports/valuation';
import { dimensions, minor, openDeal } from '../valuation/index.js';

const account = z.enum(BOOK_ACCOUNTS);
const currency = z.string();
const source = z.enum(['client', 'cover']);

/** One posting or the sum of several, by value date. `source` is the kind of deal behind it, if any. */
export const movement = dimensions.extend({ day, account, currency, source: source.nullable(), minor });
export type Movement = z.output<typeof movement>;

const tradeSums = z.object({
  source,
  pair: z.string(),
  baseMinor: minor,
  counterMinor: minor,
  baseSpreadMinor: minor,
  counterSpreadMinor: minor,
});
export type TradeSums = z.output<typeof tradeSums>;

/** All that consecutive days need, besides the standing of the day before. */
export const facts = z.object({
  markets: z.array(closingMarket),
  deals: z.array(openDeal),
  movements: z.array(movement),
  /** What Risk counts. `day` is when they were recorded, and is null for earlier ones whose date is still to come. */
  trades: z.array(tradeSums.extend({ day: day.nullable(), valueDate: day })),
});
export type Facts = z.output<typeof facts>;

/** `minor` is in the account's own currency, and `baseMinor` is what the general ledger posts. */
const line = z.object({ account, currency, minor, baseMinor: minor });
export type Line = z.output<typeof line>;

/** A part of the profit, in the base currency. */
const result = dimensions.extend({ account, minor });
export type Result = z.output<typeof result>;

/** A currency that the house is long or short of, and what that cost. With no pair, it is the house's own funds. */
const holding = z.object({ pair: z.string().nullable(), currency, minor, costMinor: minor });
export type Holding = z.output<typeof holding>;

const entry = z.object({ debit: account, credit: account, minor });
export type Entry = z.output<typeof entry>;

const RISK_TERMS = ['risk', 'discounting', 'margins', 'errors', 'lateCovers', 'unexplained'] as const;
const riskTerms = z.record(z.enum(RISK_TERMS), minor);
export type RiskTerms = z.output<typeof riskTerms>;

/** The books at a day's end. */
export const standing = z.object({
  day,
  endsAt: moment,
  balances: z.array(line),
  holdings: z.array(holding),
  /** For their currency's first rate. */
  waiting: z.array(movement.omit({ day: true })),
  /** The day's revaluation, which the next day reverses, and the profit in it. */
  revaluation: z.array(entry),
  unrealised: z.array(result),
  risk: z.object({
    trades: z.array(tradeSums),
    /** What deals have posted to the position and as margins, and what the margins were worth on their days. */
    posted: z.array(z.object({ source, currency, positionMinor: minor, marginMinor: minor })),
    earnedMinor: minor,
    terms: riskTerms,
  }),
  /** At the closing rates: the ledger's income and expense accounts, and what capital has gained since it was paid in. */
  ledgerProfitMinor: minor,
  capitalGainMinor: minor,
});
export type Standing = z.output<typeof standing>;

export const bookDay = z.object({
  day,
  journals: z.array(z.object({ kind: z.enum(JOURNAL_KINDS), lines: z.array(line) })),
  results: z.array(result),
  isEstimated: z.boolean(),
  unpriced: z.array(currency),
});
export type BookDay = z.output<typeof bookDay>;
