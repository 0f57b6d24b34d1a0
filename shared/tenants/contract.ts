import { z } from 'zod';
import { endpoint } from '../contract/endpoint.js';

export const tenantInfo = z.object({
  id: z.string(),
  name: z.string(),
  countryCode: z.string(),
  baseCurrencyCode: z.string(),
  timeZone: z.string(),
  brandColour: z.string(),
  licenceStatement: z.string(),
  supportEmail: z.string(),
  /** True in the demo, where rates, the bank and mail are simulated. */
  simulated: z.boolean(),
});
export type TenantInfo = z.output<typeof tenantInfo>;

export const getTenantInfo = endpoint({
  method: 'GET',
  path: 'tenant/tenants/baseinfo',
  summary: 'The brand and home market of the tenant that serves this host',
  access: 'public',
  reply: tenantInfo,
});
