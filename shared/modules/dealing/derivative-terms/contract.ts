import { z } from 'zod';
import { endpoint } from '../../../contract/endpoint.js';
import { feed, filterOf, listEndpoint, search } from '../../../contract/feed.js';
import {
  byId,
  date,
  expectedVersion,
  id,
  listOf,
  optionalText,
  paragraphs,
  text,
} from '../../../contract/fields.js';
import { defineRefusals } from '../../../contract/refusal.js';
import { day, moment, version } from '../../../contract/reply.js';
import { rule } from '../../../contract/validation.js';
import { GATED_PRODUCTS } from './settings.js';

export const CLIENT_CLASSES = ['retail', 'wholesale'] as const;
export type ClientClass = (typeof CLIENT_CLASSES)[number];

export const WHOLESALE_GROUNDS = [
  'largeBusiness',
  'professionalInvestor',
  'accountantsCertificate',
  'experiencedInvestor',
  'other',
] as const;
export type WholesaleGround = (typeof WHOLESALE_GROUNDS)[number];

export const classRefusals = defineRefusals({
  groundNeeded: {
    status: 422,
    text: ['Say on what ground the client is wholesale.', '请说明该客户属于批发客户的依据。'],
    field: 'ground',
  },
  certificateDateNeeded: {
    status: 422,
    text: [
      "An accountant's certificate needs its last day, which is within two years.",
      '会计师证明须填写有效期截止日，且不得超过两年。',
    ],
    field: 'validUntil',
  },
  classAlreadyLapsed: {
    status: 422,
    text: ['That day has passed.', '该日期已过。'],
    field: 'validUntil',
  },
  disclosureOutdated: {
    status: 409,
    text: [
      'This is no longer the disclosure for this account. Read the current one.',
      '该披露文件已不适用于本账户，请阅读最新版本。',
    ],
  },
  evidenceNeeded: {
    status: 422,
    text: ['Say how and when the client accepted it.', '请说明客户接受的方式和时间。'],
    field: 'evidence',
  },
});

const READ = ['COMPLIANCE.DERIVATIVES:read'] as const;
const UPDATE = ['COMPLIANCE.DERIVATIVES:update'] as const;

const disclosure = z.object({
  id: z.string(),
  clientClass: z.enum(CLIENT_CLASSES),
  title: z.string(),
  textEn: z.string(),
  textZh: z.string().nullable(),
  documentUrl: z.string().nullable(),
  requiredFrom: day,
  creationTime: moment,
});

export const disclosuresFeed = feed({
  name: 'disclosures',
  access: READ,
  filter: filterOf({}),
  row: disclosure,
});
export const listDisclosures = listEndpoint(
  disclosuresFeed,
  'compliance/disclosures',
  'Every disclosure that has been published',
);

export const publishDisclosure = endpoint({
  method: 'POST',
  path: 'compliance/disclosures',
  summary: 'Publish the disclosure that a class of client must accept, in place of its last',
  access: ['COMPLIANCE.DERIVATIVES:create'],
  body: z.object({
    clientClass: z.enum(CLIENT_CLASSES),
    title: text(120),
    textEn: paragraphs(20_000),
    textZh: paragraphs(20_000).nullish(),
    documentUrl: z
      .url({
        protocol: /^https$/,
        error: rule('Enter an address that starts with https://', '请输入以 https:// 开头的网址'),
      })
      .max(500)
      .nullish(),
    requiredFrom: date.meta({ description: 'Until this day, clients deal as before' }),
  }),
  reply: disclosure,
});

const standing = z.object({
  clientClass: z.enum(CLIENT_CLASSES).meta({ description: 'As it is treated today' }),
  products: z.array(z.enum(GATED_PRODUCTS)),
  disclosure: disclosure.nullable(),
  acceptedAt: moment.nullable(),
  mustAccept: z.boolean().meta({ description: 'Forwards, rollovers and options are refused until it does' }),
  version,
});

export const getDerivativeStanding = endpoint({
  method: 'GET',
  path: 'trade/disclosures/current',
  summary: "A client's class, the products that it may deal, and its disclosure",
  access: [
    'CONVERSION.CREATE:create',
    'CONVERSION.HISTORY:read',
    'MANAGE.COMPANY:read',
    'HOME:read',
    'CLIENT-MANAGEMENT.COMPANY:read',
    ...READ,
  ],
  query: z.object({ companyId: id.optional() }),
  reply: standing,
});

export const acceptDisclosure = endpoint({
  method: 'POST',
  path: 'trade/disclosures/acceptances',
  summary: 'Accept the current disclosure. Staff record that a client did, with the evidence',
  access: ['MANAGE.COMPANY:update', 'HOME:create', ...UPDATE],
  body: z.object({ disclosureId: id, companyId: id.optional(), evidence: optionalText(200).optional() }),
  reply: standing,
  refusals: [classRefusals.disclosureOutdated, classRefusals.evidenceNeeded],
});

const classed = z.object({
  id: z.string(),
  companyName: z.string(),
  referenceNo: z.string(),
  isIndividual: z.boolean(),
  lei: z.string().nullable(),
  clientClass: z.enum(CLIENT_CLASSES).nullable().meta({ description: 'Null until it is classified' }),
  ground: z.enum(WHOLESALE_GROUNDS).nullable(),
  validUntil: day.nullable(),
  reason: z.string().nullable(),
  acceptedTitle: z.string().nullable(),
  acceptedAt: moment.nullable(),
  version,
});

export const CLASS_FILTERS = ['unclassified', ...CLIENT_CLASSES] as const;
export const clientClassesFeed = feed({
  name: 'clientClasses',
  access: READ,
  filter: filterOf({ search, status: listOf(z.enum(CLASS_FILTERS)).optional() }),
  row: classed,
});
export const listClientClasses = listEndpoint(
  clientClassesFeed,
  'compliance/clientclasses',
  'Whether each client is retail or wholesale',
);

export const classifyClient = endpoint({
  method: 'PUT',
  path: 'compliance/clientclasses/{id}',
  summary: 'Record a client as retail or wholesale',
  access: UPDATE,
  params: byId,
  body: z.object({
    clientClass: z.enum(CLIENT_CLASSES),
    ground: z.enum(WHOLESALE_GROUNDS).nullish(),
    validUntil: date.nullish().meta({ description: 'After this day a wholesale client is retail' }),
    reason: text(256),
    expectedVersion,
  }),
  reply: classed,
  refusals: [
    classRefusals.groundNeeded,
    classRefusals.certificateDateNeeded,
    classRefusals.classAlreadyLapsed,
  ],
});

const terms = z.object({
  retailProducts: z.array(z.enum(GATED_PRODUCTS)).max(GATED_PRODUCTS.length),
  governingTerms: optionalText(300).meta({ description: 'Empty for the terms of business' }),
});

export const getDerivativeTerms = endpoint({
  method: 'GET',
  path: 'compliance/derivativeterms',
  summary: 'What retail clients may deal, and the terms that govern deals',
  access: READ,
  reply: terms.extend({ version }),
});

export const setDerivativeTerms = endpoint({
  method: 'PUT',
  path: getDerivativeTerms.path,
  summary: 'Change what retail clients may deal, and the terms that govern later deals',
  access: UPDATE,
  body: terms.extend({ expectedVersion }),
  reply: getDerivativeTerms.reply,
});
