import { z } from 'zod';
import { text } from '../../../contract/fields.js';
import { rule } from '../../../contract/validation.js';

export const RISK_LEVELS = ['low', 'medium', 'high'] as const;
export type RiskLevel = (typeof RISK_LEVELS)[number];

const RISING = rule('Each bound must be above the one before', '每个上限须大于前一个');
const rises = (bounds: readonly (string | number)[]) =>
  bounds.every((bound, index) => index === 0 || Number(bound) > Number(bounds[index - 1]));

const wholeAmount = z.string().regex(/^\d{1,12}$/, rule('Enter a whole amount', '请输入整数金额'));
const days = z.int().min(0).max(3650);
const roleNames = z.array(text(60)).min(1).max(20);

export const hrrMatrix = z.object({
  /** The tops of the first two of three rows, in the tenant's currency. */
  lossBounds: z
    .array(wholeAmount)
    .length(2)
    .refine(rises, RISING)
    .meta({ example: ['10000', '50000'] }),
  /** The tops of the first two of three columns. */
  dayBounds: z
    .array(days)
    .length(2)
    .refine(rises, RISING)
    .meta({ example: [30, 90] }),
  levels: z.array(z.array(z.enum(RISK_LEVELS)).length(3)).length(3),
  /** No deal is rolled further than this from its original value date. */
  maxDays: days,
  approvers: z.object({ medium: roleNames, high: roleNames }),
});
export type HrrMatrix = z.output<typeof hrrMatrix>;

export const amendmentTerms = z.object({
  /** Whether a client keeps the gain on a conversion that is cancelled. */
  passOnCancellationGains: z.boolean(),
  /** For a date change or a cancellation, in the tenant's currency. */
  amendmentFee: wholeAmount,
  /** How many calendar days before its value date a forward starts to take money from the wallet. */
  forwardFundingDays: z.int().min(0).max(30),
});

/** What an individual may have booked and not yet paid for. */
export const unfundedCap = z.object({
  maxUnfundedBookings: z.int().min(0).max(1000),
  /** Their worth in all. */
  maxUnfundedAud: wholeAmount,
});

/** Part of the tenant's settings. Each has a default. */
export const conversionsSettings = {
  hrrMatrix: hrrMatrix.default({
    lossBounds: ['10000', '50000'],
    dayBounds: [30, 90],
    levels: [
      ['low', 'medium', 'medium'],
      ['medium', 'medium', 'high'],
      ['high', 'high', 'high'],
    ],
    maxDays: 365,
    approvers: {
      medium: ['Treasury', 'Senior manager', 'Director', 'Administrator'],
      high: ['Senior manager', 'Director', 'Administrator'],
    },
  }),
  passOnCancellationGains: amendmentTerms.shape.passOnCancellationGains.default(false),
  amendmentFee: amendmentTerms.shape.amendmentFee.default('0'),
  forwardFundingDays: amendmentTerms.shape.forwardFundingDays.default(5),
  maxUnfundedBookings: unfundedCap.shape.maxUnfundedBookings.default(3),
  maxUnfundedAud: unfundedCap.shape.maxUnfundedAud.default('50000'),
};
