import { z } from 'zod';
import { optionalText, text } from '../../../contract/fields.js';
import { rule } from '../../../contract/validation.js';
import { compact, isValidIdentifier } from '../../../identifiers/check.js';

export const accountNumber = text(50)
  .overwrite(compact)
  .regex(/^[A-Z0-9]{4,34}$/, rule('Enter 4 to 34 letters and digits', '请输入 4 至 34 位字母或数字'))
  .meta({ example: '12345678' });

/** A BSB, sort code, routing number or BIC. An IBAN needs none. */
export const bankCode = optionalText(20)
  .overwrite(compact)
  .regex(/^[A-Z0-9]{0,11}$/, rule('Enter at most 11 letters and digits', '最多 11 位字母或数字'))
  .meta({ example: '062000' });

export const optionalBic = optionalText(20)
  .overwrite(compact)
  .refine(
    (value) => value === '' || isValidIdentifier('bic', value),
    rule('A SWIFT or BIC code has 8 or 11 letters and digits', 'SWIFT/BIC 代码须为 8 或 11 位字母或数字'),
  )
  .meta({ example: 'WLMTUS66' });

/** The part of a PayID before the tenant's domain. */
export const payIdName = text(64)
  .regex(
    /^[a-z0-9_]+(\.[a-z0-9_]+)*$/,
    rule(
      'Use lower-case letters, digits, underscores and single periods, with no period at either end',
      '只能使用小写字母、数字、下划线和句点；句点不能连续，也不能位于首尾',
    ),
  )
  .meta({ example: 'sample' });

/** Where a payer sends money. */
export const bankDetails = z.object({
  bankName: z.string(),
  accountName: z.string(),
  accountNumber: z.string(),
  routingNumber: z.string(),
  swiftCode: z.string(),
  payId: z.string().optional(),
});
export type ReceivingDetails = z.output<typeof bankDetails>;

export const payerAccount = z.object({ bankCode: z.string(), accountNumber: z.string() });
export type PayerAccount = z.output<typeof payerAccount>;

/** What else a bank says of a payer. */
export const payerDetails = z.object({
  bankName: z.string(),
  countryCode: z.string(),
  /** The whole of it, with the three parts below. */
  address: z.string(),
  city: z.string().optional(),
  state: z.string().optional(),
  postcode: z.string().optional(),
  /** A country of the payer or its bank, as given, when it is none that is known. */
  unknownCountry: z.string().optional(),
  /** Those of the payer's residence, and of the party for whom it paid. */
  otherCountryCodes: z.array(z.string()).optional(),
  /** A BIC, or a clearing code such as a BSB. */
  bankCode: z.string().optional(),
  /** From the bank's address, or from the clearing system of its code. */
  bankCountryCode: z.string().optional(),
  /** The BICs of the banks in between, the payer's side first. */
  intermediaries: z.array(z.string()).optional(),
  /** What was sent, if that was another currency, as in `EUR 300.00`. */
  originalAmount: z.string().optional(),
  /** By the bank's own code, never by text that a payer could write. */
  rail: z.enum(['domestic', 'international']).optional(),
  /** IBANs and BICs in the transfer's text. Anyone may have written them, so no money is sent to one. */
  cited: z.array(z.string()).optional(),
});
export type PayerDetails = z.output<typeof payerDetails>;
