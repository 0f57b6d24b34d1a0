import { z } from 'zod';
import { endpoint } from '../../../contract/endpoint.js';
import {
  amount,
  expectedVersion,
  optionalText,
  paragraphs,
  text,
  timeZone,
} from '../../../contract/fields.js';
import { defineRefusals } from '../../../contract/refusal.js';
import { version } from '../../../contract/reply.js';
import { fileRefusals } from '../../../files/contract.js';
import { emailAddress, personName, username } from '../identity/contract.js';
import { limitAmount, marginPercent, tenorDays } from '../../../contract/limit-fields.js';
import { isReadableOn } from './colour.js';
import { loginInfo } from './contract.js';

export const MAX_LOGO_BYTES = 100 * 1024;

export const tenantRefusals = defineRefusals({
  logoTooLarge: {
    status: 413,
    text: ['A logo must be under 100 kB.', '徽标须小于 100 kB。'],
    field: 'files',
  },
  zoneOnAnotherDay: {
    status: 422,
    text: [
      'The books are kept by the day. Change the time zone while both zones are on the same date, and at least ten minutes into it.',
      '账目按日记录。请在两个时区处于同一日期、且当日已过十分钟后再更改时区。',
    ],
    field: 'timeZone',
  },
  tenantIdTaken: {
    status: 409,
    text: ['There is already a tenant called {{id}}.', '已存在名为 {{id}} 的租户。'],
    field: 'id',
  },
  hostTaken: {
    status: 409,
    text: ['{{host}} already serves another tenant.', '{{host}} 已用于其他租户。'],
    field: 'hosts',
  },
  hostNeeded: {
    status: 422,
    text: ['This tenant can be reached only by a host name of its own.', '该租户只能通过其专属域名访问。'],
    field: 'hosts',
  },
  operatorOnly: {
    status: 403,
    text: [
      'Only the first tenant, which operates this gateway, can do this.',
      '只有运营本系统的首个租户才能执行此操作。',
    ],
  },
});

const colour = (example: string) =>
  z
    .string()
    .toLowerCase()
    .regex(/^#[0-9a-f]{6}$/, { error: 'Enter a colour such as #0b5cad', abort: true })
    .meta({ example });
const optionalParagraphs = (maxLength: number) => z.literal('').or(paragraphs(maxLength));
const hosts = z
  .array(
    z.hostname('Enter host names such as fx.example.com').toLowerCase().meta({ example: 'fx.example.com' }),
  )
  .max(20);

export const tenantId = z
  .string()
  .regex(
    /^[a-z][a-z0-9-]{1,39}$/,
    'Use 2 to 40 lowercase letters, digits and hyphens, starting with a letter',
  );

/** The lightest text that the client apps draw on the page. */
const QUIET_TEXT = '#14703f';

const ownTenant = loginInfo.extend({ hosts: z.array(z.string()), version });
const [reader, editor] = [['SYSTEM-SETTING.TENANT:read'], ['SYSTEM-SETTING.TENANT:update']] as const;

export const getOwnTenant = endpoint({
  method: 'GET',
  path: 'tenant/tenants/current',
  summary: "This tenant's brand, hosts, licence statements and terms",
  access: reader,
  reply: ownTenant,
});

export const updateTenant = endpoint({
  method: 'PUT',
  path: 'tenant/tenants/current',
  summary: "Change this tenant's name, colours, contact details, licence statements and terms",
  access: editor,
  body: z
    .object({
      name: text(100),
      brandColour: colour('#0b5cad'),
      pageColour: colour('#f5f6f8').refine(
        (page) => isReadableOn(QUIET_TEXT, page),
        'Choose a lighter colour, so that text on it can be read',
      ),
      timeZone,
      supportEmail: emailAddress,
      supportPhone: optionalText(30),
      licenceStatement: optionalText(1000),
      licenceStatementZh: optionalText(1000),
      termsEn: optionalParagraphs(30_000),
      termsZh: optionalParagraphs(15_000),
      expectedVersion,
    })
    .refine(({ brandColour, pageColour }) => isReadableOn(brandColour, pageColour), {
      path: ['brandColour'],
      error: 'Choose a darker colour, so that links and buttons can be read',
    }),
  reply: ownTenant,
  refusals: [tenantRefusals.zoneOnAnotherDay],
});

export const setLogo = endpoint({
  method: 'POST',
  path: 'tenant/tenants/logo',
  summary: 'Replace the logo. SVG is refused, since it can hold script',
  access: editor,
  uploads: ['png', 'jpg'],
  reply: ownTenant,
  refusals: [tenantRefusals.logoTooLarge, ...Object.values(fileRefusals)],
});
export const removeLogo = endpoint({
  method: 'DELETE',
  path: 'tenant/tenants/logo',
  summary: 'Remove the logo',
  access: editor,
  reply: ownTenant,
});

const listed = z.object({ id: z.string(), name: z.string(), hosts: z.array(z.string()), version });

export const listTenants = endpoint({
  method: 'GET',
  path: 'tenant/tenants',
  summary: 'Every tenant, for the operator. Any other gets only itself',
  access: reader,
  reply: z.array(listed.extend({ isOperator: z.boolean() })),
});

export const createTenant = endpoint({
  method: 'POST',
  path: 'tenant/tenants',
  summary: 'Create a tenant. Its first administrator is mailed a temporary password',
  access: ['SYSTEM-SETTING.TENANT:create'],
  body: z.object({
    id: tenantId,
    name: text(100),
    countryCode: z.enum(['AU', 'NZ', 'HK']),
    hosts: hosts.min(1),
    supportEmail: emailAddress,
    adminName: personName,
    adminUsername: username,
    adminEmail: emailAddress,
  }),
  reply: listed,
  refusals: [tenantRefusals.operatorOnly, tenantRefusals.tenantIdTaken, tenantRefusals.hostTaken],
});

export const setHosts = endpoint({
  method: 'PUT',
  path: 'tenant/tenants/hosts',
  summary:
    'Set the host names that serve a tenant. A host decides whose sign-in page a visitor gets, so only the operator can',
  access: editor,
  body: z.object({ tenantId, hosts, expectedVersion }),
  reply: listed,
  refusals: [tenantRefusals.operatorOnly, tenantRefusals.hostTaken, tenantRefusals.hostNeeded],
});

const globalSettings = z.object({
  quoteFirmSeconds: z.int().min(5).max(300),
  quoteTolerancePercent: marginPercent,
  settlementCutOff: z.iso.time({ precision: -1, error: 'Enter a time as HH:mm' }).meta({ example: '16:00' }),
  /** In AUD. */
  defaultLimits: z.object({
    singleConversion: amount.pipe(limitAmount),
    singlePayment: amount.pipe(limitAmount),
    hedging: amount.pipe(limitAmount),
  }),
  defaultTerms: z.object({
    tenorDays,
    initialMarginPercent: marginPercent,
    maxUnrealisedLoss: amount.pipe(limitAmount),
  }),
});

export const getGlobalSettings = endpoint({
  method: 'GET',
  path: 'application/globalsettings',
  summary: 'Quote time and tolerance, the settlement cut-off, and the default limits and terms',
  access: ['SYSTEM-SETTING.GLOBAL:read'],
  reply: globalSettings.extend({ version }),
});
export const setGlobalSettings = endpoint({
  method: 'PUT',
  path: 'application/globalsettings',
  summary: 'Change some of the global settings',
  access: ['SYSTEM-SETTING.GLOBAL:update'],
  body: globalSettings.partial().extend({ expectedVersion }),
  reply: globalSettings.extend({ version }),
});
