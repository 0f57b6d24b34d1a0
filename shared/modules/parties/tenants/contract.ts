import { z } from 'zod';
import { endpoint } from '../../../contract/endpoint.js';

/** Where a tenant can be based. */
export const HOME_MARKETS = {
  AU: { baseCurrency: 'AUD', timeZone: 'Australia/Sydney' },
  NZ: { baseCurrency: 'NZD', timeZone: 'Pacific/Auckland' },
  HK: { baseCurrency: 'HKD', timeZone: 'Asia/Hong_Kong' },
};

export const tenantInfo = z.object({
  id: z.string(),
  name: z.string(),
  countryCode: z.string(),
  baseCurrencyCode: z.string(),
  timeZone: z.string(),
  brandColour: z.string(),
  /** Behind the client apps' pages. */
  pageColour: z.string(),
  /** A `data:` address of a PNG or JPEG image. */
  logo: z.string().nullable(),
  licenceStatement: z.string(),
  /** Empty when the English is shown in both languages. */
  licenceStatementZh: z.string(),
  hasTerms: z.boolean(),
  supportEmail: z.string(),
  supportPhone: z.string(),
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

export const loginInfo = tenantInfo.extend({ termsEn: z.string(), termsZh: z.string() });

export const getLoginInfo = endpoint({
  method: 'GET',
  path: 'tenant/tenants/logininfo',
  summary: 'What a visitor is shown before signing in: the brand, the licence statements and the terms',
  access: 'public',
  reply: loginInfo,
});
