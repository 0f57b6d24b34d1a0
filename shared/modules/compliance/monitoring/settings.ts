import { z } from 'zod';
import { amount, optionalText } from '../../../contract/fields.js';

const months = z.int().min(1).max(120);
const days = z.int().min(1).max(60);

const [line, code] = [optionalText(140).default(''), optionalText(20).default('')];

export const complianceRules = z.object({
  /** The time between reviews of a client, by its risk rating. */
  reviewMonths: z
    .object({ low: months, medium: months, high: months })
    .default({ low: 36, medium: 24, high: 12 }),
  /** A list file that loses more of its entries or names than this is refused. */
  listShrinkPercent: z.int().min(1).max(50).default(10),
  /** The days after which an open ticket is shown as late. */
  ticketAgeDays: days.default(2),
  suspiciousMatterBusinessDays: days.default(3),
  terrorismMatterHours: z.int().min(1).max(240).default(24),
  iftiBusinessDays: days.default(10),
  /** A remitter files the designated remittance arrangement form. */
  iftiForm: z.enum(['IFTI-DRA', 'IFTI-E']).default('IFTI-DRA'),
  ptrWorkingDays: days.default(20),
  /** In NZD. */
  ptrThreshold: amount.default('1000'),
  /** The number by which the regulator knows the tenant. */
  reportingEntityNumber: z
    .string()
    .trim()
    .regex(/^[\w -]{0,30}$/)
    .default(''),
  /** Where the tenant accepts and pays out transfers. */
  reportingAddress: z.object({ street: line, city: line, state: line, postcode: line }).prefault({}),
  /** From the lookup tables that New Zealand's FIU gives to reporting entities. */
  goAmlCodes: z
    .object({
      transferMode: code,
      funds: code,
      homeAddress: code,
      businessAddress: code,
      passport: code,
      driverLicence: code,
      otherDocument: code,
    })
    .prefault({}),
});

/** Part of the tenant's settings. Each has a default. */
export const complianceSettings = { compliance: complianceRules.prefault({}) };
