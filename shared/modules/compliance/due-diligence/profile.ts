import { z } from 'zod';
import { amount, countryCode, date, optionalText } from '../../../contract/fields.js';
import { rule } from '../../../contract/validation.js';
import { isValidIdentifier } from '../../../identifiers/check.js';

export const RISK_RATINGS = ['low', 'medium', 'high'] as const;
export type RiskRating = (typeof RISK_RATINGS)[number];

export const PAYMENT_CYCLES = [
  'daily',
  'weekly',
  'fortnightly',
  'monthly',
  'quarterly',
  'irregular',
] as const;
export type PaymentCycle = (typeof PAYMENT_CYCLES)[number];

/** A company's AML settings, and the business that it has declared. */
export const amlProfileInput = z.object({
  riskRating: z.enum(RISK_RATINGS),
  industry: optionalText(100).optional(),
  paymentCycle: z.enum(PAYMENT_CYCLES).optional(),
  /** Left out, it follows from the risk rating. */
  nextReviewDate: date.optional(),
  lei: optionalText(24)
    .overwrite((value) => value.replaceAll(' ', '').toUpperCase())
    .refine(
      (value) => value === '' || isValidIdentifier('lei', value),
      rule('Enter a valid LEI', '请输入有效的 LEI'),
    )
    .meta({ example: '5493001KJTIIGC8Y1R12' })
    .optional(),
  /** What the company expects to send, or to receive, in a month, in the tenant's base currency. */
  expectedMonthlyVolume: amount.optional(),
  expectedCountries: z.array(countryCode).max(250).optional(),
});
export type AmlProfileInput = z.output<typeof amlProfileInput>;
