import { z } from 'zod';
import { amount, checkDecimals, currencyCode } from '../../../contract/fields.js';
import { rule } from '../../../contract/validation.js';
import { parseMoney, type Money } from '../../../money/money.js';

export const CHARGE_TYPES = ['SHA', 'OUR'] as const;
export type ChargeType = (typeof CHARGE_TYPES)[number];

const fee = z
  .string()
  .regex(/^\d{1,9}(\.\d{1,3})?$/, {
    error: rule('Enter a fee such as 10.00, or 0', '请输入手续费，如 10.00 或 0'),
    abort: true,
  })
  .meta({ example: '10' });

const AMOUNTS = ['sha', 'our', 'reducedFrom', 'reducedSha', 'reducedOur', 'freeFrom'] as const;

/** One currency's fees, in that currency. They drop to the reduced ones at one amount, and to nothing at another. */
const feeRule = z
  .object({
    currencyCode,
    sha: fee,
    our: fee,
    reducedFrom: amount.nullish(),
    reducedSha: fee.nullish(),
    reducedOur: fee.nullish(),
    freeFrom: amount.nullish(),
  })
  .superRefine((given, context) => {
    for (const field of AMOUNTS) checkDecimals(context, field, given[field] ?? '0', given.currencyCode);
  });
export type FeeRule = z.output<typeof feeRule>;

export const feeRules = z
  .array(feeRule)
  .max(200)
  .refine(
    (rules) => new Set(rules.map((each) => each.currencyCode)).size === rules.length,
    rule('Give each currency once', '每种货币只能设置一次'),
  );

/** The first rule for the currency applies. With none, there is no fee. */
export function feeMinorOf(
  { currency, minor }: Money,
  chargeType: ChargeType,
  rules: readonly FeeRule[],
): bigint {
  const found = rules.find((each) => each.currencyCode === currency);
  const reaches = (threshold?: string | null) =>
    !!threshold && minor >= parseMoney(threshold, currency).minor;
  if (!found || reaches(found.freeFrom)) return 0n;
  const [standard, reduced] =
    chargeType === 'OUR' ? [found.our, found.reducedOur] : [found.sha, found.reducedSha];
  return parseMoney((reaches(found.reducedFrom) ? reduced : undefined) ?? standard, currency).minor;
}
