import { z } from 'zod';
import { amount } from '../contract/fields.js';
import { pricingSettings } from '../modules/market/pricing/settings.js';
import { conversionsSettings } from '../modules/dealing/conversions/settings.js';
import { derivativeSettings } from '../modules/dealing/derivative-terms/settings.js';
import { ordersSettings } from '../modules/dealing/orders/settings.js';
import { hedgingSettings } from '../modules/dealing/hedging/settings.js';
import { depositSettings } from '../modules/transfers/deposits/settings.js';
import { identitySettings } from '../modules/parties/identity/settings.js';
import { complianceSettings } from '../modules/compliance/monitoring/settings.js';
import { paymentSettings } from '../modules/transfers/payments/settings.js';

/** What a tenant can tune. Only changed values are stored, so a new setting needs no migration. */
export const tenantSettings = z.object({
  ...hedgingSettings,
  ...ordersSettings,
  ...conversionsSettings,
  ...derivativeSettings,
  ...pricingSettings,
  ...depositSettings,
  ...identitySettings,
  ...complianceSettings,
  ...paymentSettings,
  quoteFirmSeconds: z.int().min(5).max(300).default(30),
  /** How far beyond its margin the market may move against the house before a quote is refused. */
  quoteTolerancePercent: z.string().default('0.5'),
  /** The time, in the tenant's zone, after which a conversion that is unfunded on its date is overdue. */
  settlementCutOff: z.iso.time({ precision: -1 }).default('16:00'),
  /** In AUD, for a company whose limits staff have not set. */
  defaultLimits: z
    .object({ singleConversion: amount, singlePayment: amount, hedging: amount })
    .default({ singleConversion: '1000000', singlePayment: '1000000', hedging: '5000000' }),
});

export type TenantSettings = z.output<typeof tenantSettings>;
