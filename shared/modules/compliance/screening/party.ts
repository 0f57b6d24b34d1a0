import { z } from 'zod';

export const entityType = z.enum(['person', 'organisation']);
export type EntityType = z.output<typeof entityType>;

const PARTY_ROLES = [
  'client',
  'applicant',
  'owner',
  'contact',
  'beneficiary',
  'payer',
  'customer',
  'bank',
] as const;
export type PartyRole = (typeof PARTY_ROLES)[number];

export const partyAccount = z.object({
  countryCode: z.string().nullish(),
  bankCode: z.string(),
  branchCode: z.string().nullish(),
  accountNumber: z.string(),
});
export type PartyAccount = z.output<typeof partyAccount>;

/** Someone on our side of a screening, with whatever is known beside the name. */
export const party = z.object({
  role: z.enum(PARTY_ROLES),
  name: z.string(),
  countryCode: z.string().nullish(),
  birthDate: z.string().nullish(),
  /** A passport, licence, tax or company number, or a bank's BIC. */
  idNumber: z.string().nullish(),
  /** Where a beneficiary is paid, or a payer paid from. */
  account: partyAccount.nullish(),
  /** The bank of that account, which is screened too. */
  bankName: z.string().nullish(),
  /** The code of a payer's bank, where that gave no account. */
  bankCode: z.string().nullish(),
  /** The contact or the customer, who has no account to tell them from another of their name. */
  recordId: z.string().nullish(),
});
export type Party = z.output<typeof party>;
