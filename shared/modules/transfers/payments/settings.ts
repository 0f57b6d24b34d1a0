import { z } from 'zod';
import { amount, id } from '../../../contract/fields.js';
import { rule } from '../../../contract/validation.js';
import { feeRules } from './fees.js';

/** A payment needs the most authorisers of any rule that covers its channel and whose AUD amount it exceeds. */
export const authorisationRules = z
  .array(
    z.object({
      channelId: id.nullish(),
      aboveAud: z
        .string()
        .regex(
          /^\d{1,12}(\.\d\d?)?$/,
          rule('Enter an amount such as 1250.00, or 0', '请输入金额，如 1250.00 或 0'),
        ),
      authorisers: z.int().min(0).max(2),
    }),
  )
  .max(100);
export type AuthorisationRules = z.output<typeof authorisationRules>;

export const AUD_METHODS = ['npp', 'directEntry'] as const;

export const audPaymentMethod = z.object({
  method: z.enum(AUD_METHODS),
  /** Lets the other method carry what this one cannot, and sends NPP payments above `switchAboveAud` by Direct Entry. */
  autoSwitch: z.boolean(),
  switchAboveAud: amount,
});
export type AudPaymentMethod = z.output<typeof audPaymentMethod>;

export const POBO_RULES = ['moneyServiceBusinesses', 'allBusinesses', 'nobody'] as const;

/** Part of the tenant's settings. Each has a default. */
export const paymentSettings = {
  authorisationRules: authorisationRules.default([
    { aboveAud: '0', authorisers: 1 },
    { aboveAud: '250000', authorisers: 2 },
  ]),
  paymentFees: feeRules.default([]),
  audPaymentMethod: audPaymentMethod.default({ method: 'npp', autoSwitch: true, switchAboveAud: '1000000' }),
  /** Who must name a customer in order to pay a person abroad. */
  poboRequiredOf: z.enum(POBO_RULES).default('moneyServiceBusinesses'),
};
