import { z } from 'zod';
import { amount } from '../../../contract/fields.js';

const time = z.iso.time({ precision: -1 }).meta({ example: '08:00' });

export const backToBackRules = z.object({
  enabled: z.boolean(),
  /** A deal worth more than this many US dollars is covered. With null, size alone covers none. */
  aboveUsd: amount.nullable(),
  /** In the tenant's zone, on weekdays. Every deal outside them is covered. With null, the hour does not matter. */
  deskHours: z.object({ from: time, to: time }).nullable(),
});

export type BackToBackRules = z.output<typeof backToBackRules>;

export const marginRules = z.object({
  /** A margin call is rounded up to a multiple of this, in the base currency, so that each tick does not raise it. */
  callStep: amount,
  /** Collateral is released when the loss is back within this share of the maximum. */
  releasePercent: z.int().min(0).max(100),
  /** How long a call may go unmet, or a deal stay overdue, before the company is stopped. */
  graceBusinessDays: z.int().min(0).max(30),
});

/** Part of the tenant's settings. Each has a default. */
export const hedgingSettings = {
  backToBack: backToBackRules.default({ enabled: false, aboveUsd: '100000', deskHours: null }),

  marginRules: marginRules.default({ callStep: '1000', releasePercent: 90, graceBusinessDays: 2 }),
};
