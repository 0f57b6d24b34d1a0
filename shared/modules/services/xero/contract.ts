import { z } from 'zod';
import { endpoint } from '../../../contract/endpoint.js';
import { feed, filterOf, listEndpoint } from '../../../contract/feed.js';
import { currencyCode, date, id, text } from '../../../contract/fields.js';
import { defineRefusals } from '../../../contract/refusal.js';
import { day, moment } from '../../../contract/reply.js';
import type { Text } from '../../../text/language.js';

export const FEED_PROBLEMS = [
  'generic',
  'noMultiCurrency',
  'noBankFeeds',
  'noAuthority',
  'statementRejected',
  'removedInXero',
] as const;
export type FeedProblem = (typeof FEED_PROBLEMS)[number];

export const FEED_PROBLEM_TEXT: Record<FeedProblem, Text> = {
  generic: [
    'We could not connect to Xero. Try again, or contact support.',
    '无法连接 Xero，请重试或联系客服。',
  ],
  noMultiCurrency: [
    'Your Xero organisation does not have multi-currency. Add it, and this currency, in Xero.',
    '您的 Xero 组织未启用多币种功能，请先在 Xero 中启用并添加此货币。',
  ],
  noBankFeeds: ['Your Xero organisation does not support bank feeds.', '您的 Xero 组织不支持银行数据同步。'],
  noAuthority: [
    'Your Xero user is not allowed to set up bank feeds. Ask an administrator of the organisation.',
    '您的 Xero 用户无权设置银行数据同步，请联系该组织的管理员。',
  ],
  statementRejected: [
    'Xero rejected the latest transactions. We will send them again.',
    'Xero 拒绝了最近的交易记录，我们将重新发送。',
  ],
  removedInXero: [
    'This feed was removed in Xero. Connect it again to go on.',
    '此同步已在 Xero 中被移除，请重新连接。',
  ],
};

export const accountingRefusals = defineRefusals({
  accountingNotOffered: { status: 422, text: ['Xero is not available at present.', '目前无法使用 Xero。'] },
  accountingFailed: { status: 422, text: FEED_PROBLEM_TEXT.generic },
  authorisationLapsed: {
    status: 422,
    text: [
      'This authorisation has expired, or was not started by you. Start again.',
      '此授权已过期或并非由您发起，请重新开始。',
    ],
  },
  otherOrganisation: {
    status: 409,
    text: [
      'You are connected to {{name}} in Xero. Disconnect from it first.',
      '您已连接 Xero 中的 {{name}}，请先断开连接。',
    ],
  },
  accountingNotConnected: { status: 409, text: ['Connect to Xero first.', '请先连接 Xero。'] },
  feedExists: {
    status: 409,
    text: ['{{currency}} is already connected, or is being disconnected.', '{{currency}} 已连接或正在断开。'],
  },
  feedStartOutOfRange: {
    status: 422,
    text: ['Choose a day from {{from}} to {{to}}.', '请选择 {{from}} 至 {{to}} 之间的日期。'],
    field: 'from',
  },
});

/** `expired` means that Xero no longer accepts the authorisation. Nothing is lost while it lasts. */
export const LINK_STATUSES = ['connected', 'expired', 'disconnecting', 'disconnected'] as const;
export const FEED_STATUSES = ['connecting', 'connected', 'disconnecting', 'disconnected'] as const;
export type LinkStatus = (typeof LINK_STATUSES)[number];
export type FeedStatus = (typeof FEED_STATUSES)[number];

const accountingConfig = z.object({
  id: z.string(),
  provider: z.literal('xero'),
  status: z.enum(LINK_STATUSES),
  organisationName: z.string(),
  currencies: z.array(
    z.object({
      currencyCode: z.string(),
      status: z.enum(FEED_STATUSES),
      /** The bank account in Xero. */
      providerAccountId: z.string().nullable(),
      /** The last day whose transactions Xero has. */
      syncedTo: day.nullable(),
      problem: z.enum(FEED_PROBLEMS).nullable(),
    }),
  ),
  creationTime: moment,
});

export const accountingFeed = feed({
  name: 'accountingConfigs',
  access: ['MANAGE.ACCOUNTING:read'],
  filter: filterOf({}),
  row: accountingConfig,
});
export const listAccountingConfigs = listEndpoint(
  accountingFeed,
  'company/accountingconfigs',
  "The company's connection to Xero, and its currencies",
);

export const listAccountingProviders = endpoint({
  method: 'GET',
  path: 'company/accountingconfigs/providers',
  summary: 'The accounting services that can be connected',
  access: accountingFeed.access,
  reply: z.array(z.literal('xero')),
});

const access = ['MANAGE.ACCOUNTING:update'] as const;

export const startAuthorisation = endpoint({
  method: 'POST',
  path: 'company/accountingconfigs/authurl',
  summary:
    'Where to send the user to authorise Xero. They come back to `callbackUrl` with a code and a state',
  access,
  reply: z.object({ provider: z.literal('xero'), redirectUrl: z.string(), callbackUrl: z.string() }),
  refusals: [accountingRefusals.accountingNotOffered],
});

export const connectAccounting = endpoint({
  method: 'POST',
  path: 'company/accountingconfigs/connect',
  summary: 'Finish an authorisation. Its state works once, for 15 minutes, for the user who started it',
  access,
  body: z.object({ code: text(2000), state: text(100) }),
  reply: accountingConfig,
  refusals: [
    accountingRefusals.authorisationLapsed,
    accountingRefusals.otherOrganisation,
    accountingRefusals.accountingFailed,
  ],
});

export const disconnectAccounting = endpoint({
  method: 'POST',
  path: 'company/accountingconfigs/disconnect',
  summary: 'End every feed, and give up the authorisation',
  access,
  reply: accountingConfig,
  refusals: [accountingRefusals.accountingNotConnected],
});

export const listProviderAccounts = endpoint({
  method: 'GET',
  path: 'company/accountingconfigs/accounts',
  summary: "The organisation's bank accounts in Xero",
  access,
  reply: z.array(z.object({ providerAccountId: z.string(), name: z.string(), currencyCode: z.string() })),
  refusals: [accountingRefusals.accountingNotConnected, accountingRefusals.accountingFailed],
});

const ofCurrency = {
  method: 'POST',
  access,
  params: z.object({ currencyCode }),
  reply: accountingConfig,
} as const;
/** The first day to send. Left out, it is today, or where an earlier feed stopped. What was sent is never sent again. */
const start = z.object({ from: date.optional() });
const startRefusals = [
  accountingRefusals.accountingNotConnected,
  accountingRefusals.feedExists,
  accountingRefusals.feedStartOutOfRange,
];

export const connectCurrency = endpoint({
  ...ofCurrency,
  path: 'company/accountingconfigs/{currencyCode}/connect',
  summary: "Feed one currency's transactions to a bank account in Xero, or without one to a new account",
  body: start.extend({ providerAccountId: id.optional() }),
  refusals: startRefusals,
});

export const autoconnectCurrency = endpoint({
  ...ofCurrency,
  path: 'company/accountingconfigs/{currencyCode}/autoconnect',
  summary: "Feed one currency's transactions to an account that Xero makes for it",
  body: start,
  refusals: startRefusals,
});

export const disconnectCurrency = endpoint({
  ...ofCurrency,
  path: 'company/accountingconfigs/{currencyCode}/disconnect',
  summary: "End one currency's feed",
  refusals: [accountingRefusals.accountingNotConnected],
});
